DELETE FROM pawl_activity;
INSERT INTO pawl_activity (minute, steps, failures, finished, dead, canceled) OVERRIDING SYSTEM VALUE VALUES
('1591012800000000', '94', '9', '5', '5', '1');

DELETE FROM pawl_children;
INSERT INTO pawl_children (parent_id, round, job_id, ending, error) OVERRIDING SYSTEM VALUE VALUES
('01a2adde-a3ad-7d77-b889-8f2561fd22dd', '0', '01a2adde-a4e0-7773-a3ca-5453ae20cb48', 'FINISHED', ''),
('01a2adde-a3ad-7d77-b889-8f2561fd22dd', '0', '01a2adde-a4e0-7786-b65e-38b2056da395', 'FAILED', 'fatal'),
('01a2adde-a3ad-7d77-b889-8f2561fd22dd', '0', '01a2adde-a4e0-778d-b536-648d9d0e436b', '', ''),
('01a2adde-a3b1-7202-a229-ac16ee761a72', '0', '01a2adde-a4e0-784c-89c3-a3a78e2eeac0', 'FINISHED', ''),
('01a2adde-a3b1-7202-a229-ac16ee761a72', '0', '01a2adde-a4e0-7861-b27c-a7cf12fd3452', 'FAILED', 'fatal'),
('01a2adde-a3b1-7202-a229-ac16ee761a72', '0', '01a2adde-a4e0-7867-a535-7d27f0758076', '', '');

DELETE FROM pawl_chores;
INSERT INTO pawl_chores (id, kind, subject) OVERRIDING SYSTEM VALUE VALUES
('8', 'cancel', '01a2adde-a4e0-7861-b27c-a7cf12fd3452'),
('9', 'cancel', '01a2adde-a4e0-7867-a535-7d27f0758076');

DELETE FROM pawl_ended;
INSERT INTO pawl_ended (id, seq, created_at, updated_at, kept_at, version, mail, priority, type, queue, status, mark, home, order_key, origin, walk, inbox, history, data) OVERRIDING SYSTEM VALUE VALUES
('01a2adde-a2af-7a6a-8178-20ad6cda2ee0', '1', '1591012805735977', '1591012806367967', '1591012806367967', '3', '0', '3', 'errand', 'ticks', 'FINISHED', '', '', '', '{"labels":{"case":"tick"},"schedule":"yearly"}', '{"last":"WORKING","visit":1,"start_at":1591012805735588}', '[]', '1591012806325509	ran	PENDING	WORKING	1	5	old-zart5bfrxe		
1591012806367967	ran	WORKING	FINISHED	1	5	old-zart5bfrxe		
', E'{"Text":"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t<é😀>\\nline two","Trail":"began worked#1"}'),
('01a2adde-a2b9-7b4d-b9b0-bd288624bfd8', '2', '1591012805745971', '1591012806367944', '1591012806367944', '3', '0', '-7', 'errand', 'default', 'FINISHED', '', '', '', E'{"labels":{"case":"finished","tenant":"o''brien \\u0026 sons é"},"unique":"once","unique_for":3122064000000000000}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806325476	ran	PENDING	WORKING	1	61	old-zart5bfrxe		
1591012806367944	ran	WORKING	FINISHED	1	60	old-zart5bfrxe		
', E'{"Text":"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t<é😀>\\nline two\\u0000","Number":9007199254740993,"Trail":"began worked#1"}'),
('01a2adde-a2c2-7596-a409-35b9dcc4131c', '4', '1591012805754597', '1591012806625280', '1591012806625280', '3', '0', '0', 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"canceled"}}', '{"last":"NAPPING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806296612	ran	PENDING	NAPPING	1	4	old-zart5bfrxe		
1591012806625280	canceled	NAPPING	CANCELED	0	0	old-zart5bfrxe	on-call	
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2adde-a2c2-7bc5-a5d8-0c0bdf3480af', '5', '1591012805755003', '1591012806351082', '1591012806351082', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"dead"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806296621	ran	PENDING	WORKING	1	2	old-zart5bfrxe		
1591012806351082	failed	WORKING	FAILED	1	2	old-zart5bfrxe		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2adde-a2c3-7484-be6e-644bf0b47cd3', '6', '1591012805755527', '1591012806351093', '1591012806351093', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"discarded"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806296630	ran	PENDING	WORKING	1	2	old-zart5bfrxe		
1591012806351093	failed	WORKING	FAILED	1	2	old-zart5bfrxe		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2adde-a2c3-7e8d-b5d4-2c443f2002fa', '7', '1591012805756185', '1591012806304534', '1591012806304534', '1', '0', '0', 'errand', 'paused', 'FAILED', 'expired', '', '', '{"labels":{"case":"expired"},"ttl":1000000}', '{"last":"PENDING","error":"the job did not start within its TTL of 1ms","reason":"expired","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806304534	expired	PENDING	FAILED	0	0	old-zart5bfrxe		"the job did not start within its TTL of 1ms"
', '{}'),
('01a2adde-a3b1-7202-a229-ac16ee761a72', '22', '1591012805993361', '1591012809900235', '1591012809900235', '3', '0', '0', 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"quitter"}}', '{"last":"JOINING","visit":1,"round":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806296786	ran	PENDING	JOINING	1	13	old-zart5bfrxe		
1591012809900235	canceled	JOINING	CANCELED	0	0	client-wkg5talvqd	on-call	
', '{"Route":"JOINING","Trail":"began"}'),
('01a2adde-a3c3-72a4-a9c4-48a55da42d95', '26', '1591012806011405', '1591012806507210', '1591012806507210', '8', '0', '0', 'export', 'default', 'FINISHED', '', 'old-zart5bfrxe', '', '{"labels":{"case":"exported","report":"numbers"}}', '{"last":"NOTIFIED","visit":3,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806325774	ran	PENDING	LOADED	1	24149	old-zart5bfrxe		
1591012806449239	ran	LOADED	UPLOADED	1	81261	old-zart5bfrxe		
1591012806506595	ran	UPLOADED	NOTIFIED	1	5786	old-zart5bfrxe		
1591012806507210	ran	NOTIFIED	FINISHED	1	61	old-zart5bfrxe		
', '{"report":"numbers","params":{"trouble":"none"},"file":{"name":"none.jsonl","location":"files/none.jsonl","media_type":"application/jsonl","rows":1,"bytes":33,"sha256":"67497364c7e99977bcfd03fb14a1cf4287fe99c1f89fa4b2ef7504fa20abf3a6"},"work":{"job":"01a2adde-a3c3-72a4-a9c4-48a55da42d95","spool":"MCN22MQKU43LBA7GBRBS3KGNUY","notices":{"round":"01a2adde-a3c3-72a4-a9c4-48a55da42d95-2","began":"2026-12-25T15:42:59.501001587Z","delivered":["steady","troubled"]}}}'),
('01a2adde-a4e0-7773-a3ca-5453ae20cb48', '30', '1591012806296713', '1591012806373649', '1591012806373649', '3', '0', '0', 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"parent''s child 1"},"parent":"01a2adde-a3ad-7d77-b889-8f2561fd22dd"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806350974	ran	PENDING	WORKING	1	26	old-zart5bfrxe		
1591012806373649	ran	WORKING	FINISHED	1	18	old-zart5bfrxe		
', '{"Trail":"began worked#1"}'),
('01a2adde-a4e0-7786-b65e-38b2056da395', '31', '1591012806296713', '1591012806373677', '1591012806373677', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"parent''s child 2"},"parent":"01a2adde-a3ad-7d77-b889-8f2561fd22dd"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806350988	ran	PENDING	WORKING	1	2	old-zart5bfrxe		
1591012806373677	failed	WORKING	FAILED	1	2	old-zart5bfrxe		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2adde-a4e0-784c-89c3-a3a78e2eeac0', '33', '1591012806296776', '1591012806448978', '1591012806448978', '3', '0', '0', 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"quitter''s child 1"},"parent":"01a2adde-a3b1-7202-a229-ac16ee761a72"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806384862	ran	PENDING	WORKING	1	25	old-zart5bfrxe		
1591012806448978	ran	WORKING	FINISHED	1	50	old-zart5bfrxe		
', '{"Trail":"began worked#1"}'),
('01a2adde-a4e0-7861-b27c-a7cf12fd3452', '34', '1591012806296776', '1591012806449002', '1591012806449002', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"quitter''s child 2"},"parent":"01a2adde-a3b1-7202-a229-ac16ee761a72"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806384892	ran	PENDING	WORKING	1	3	old-zart5bfrxe		
1591012806449002	failed	WORKING	FAILED	1	2	old-zart5bfrxe		"fatal"
', '{"Trouble":"fatal","Trail":"began"}');

DELETE FROM pawl_graphs;
INSERT INTO pawl_graphs (hash, type, spec, revision) OVERRIDING SYSTEM VALUE VALUES
('10c8269368a1678e', 'errand', '{"name":"errand","table":{"AWAITING":{"on":{"go":"WORKING"},"on_cancel":"UNDOING"},"COUNTING":{"runs":true,"next":"FINISHED"},"FRAGILE":{"runs":true,"next":"FINISHED","on_failure":"UNDOING"},"JOINING":{"next":"COUNTING","join":true},"NAPPING":{"next":"WORKING","after":3600000000000},"PENDING":{"runs":true,"next":"WORKING","branches":["PENDING","FRAGILE","AWAITING","NAPPING","JOINING"]},"UNDOING":{"runs":true,"next":"FAILED"},"WORKING":{"runs":true,"next":"FINISHED"}}}', '2'),
('4c378b2353806ad5', 'export', '{"name":"export","table":{"CANCELING":{"runs":true,"next":"CANCELED"},"FAILING":{"runs":true,"next":"FAILED"},"LOADED":{"runs":true,"next":"UPLOADED","branches":["PENDING"],"on_failure":"FAILING","on_cancel":"CANCELING"},"NOTIFIED":{"runs":true,"next":"FINISHED"},"PENDING":{"runs":true,"next":"LOADED","on_failure":"FAILING","on_cancel":"CANCELING"},"UPLOADED":{"runs":true,"next":"NOTIFIED","on_cancel":"CANCELING"}},"retry_from":"PENDING","sticky":true}', '2');

DELETE FROM pawl_jobs;
INSERT INTO pawl_jobs (id, seq, created_at, updated_at, ready_at, wake_at, version, mail, priority, type, queue, status, phase, mark, owner, home, order_key, origin, walk, inbox, history, data) OVERRIDING SYSTEM VALUE VALUES
('01a2adde-a2c1-7b1f-9001-573ee41894b0', '3', '1591012805753958', '1591012806546242', '1591012805753958', '1591016406546242', '62', '0', '0', 'errand', 'default', 'NAPPING', 'waiting', '', '', '', '', '{"labels":{"case":"long history"}}', '{"last":"PENDING","visit":61,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"},"pages":2}', '[]', '1591012806539807	ran	PENDING	PENDING	1	17	old-zart5bfrxe		
1591012806540131	ran	PENDING	PENDING	1	16	old-zart5bfrxe		
1591012806540482	ran	PENDING	PENDING	1	15	old-zart5bfrxe		
1591012806540849	ran	PENDING	PENDING	1	17	old-zart5bfrxe		
1591012806541311	ran	PENDING	PENDING	1	34	old-zart5bfrxe		
1591012806541669	ran	PENDING	PENDING	1	15	old-zart5bfrxe		
1591012806541979	ran	PENDING	PENDING	1	14	old-zart5bfrxe		
1591012806542477	ran	PENDING	PENDING	1	15	old-zart5bfrxe		
1591012806542792	ran	PENDING	PENDING	1	14	old-zart5bfrxe		
1591012806543087	ran	PENDING	PENDING	1	15	old-zart5bfrxe		
1591012806543366	ran	PENDING	PENDING	1	13	old-zart5bfrxe		
1591012806543722	ran	PENDING	PENDING	1	15	old-zart5bfrxe		
1591012806544100	ran	PENDING	PENDING	1	14	old-zart5bfrxe		
1591012806544396	ran	PENDING	PENDING	1	14	old-zart5bfrxe		
1591012806544801	ran	PENDING	PENDING	1	14	old-zart5bfrxe		
1591012806545118	ran	PENDING	PENDING	1	14	old-zart5bfrxe		
1591012806545519	ran	PENDING	PENDING	1	14	old-zart5bfrxe		
1591012806545937	ran	PENDING	PENDING	1	21	old-zart5bfrxe		
1591012806546242	ran	PENDING	NAPPING	1	14	old-zart5bfrxe		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2adde-a2c6-76a1-a53f-66ded576ad62', '8', '1591012805758665', '1591012805758665', '1591012805758665', '4713076805758665', '0', '0', '5', 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"ready"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2adde-a307-716d-ba4b-f74df5b7cf96', '9', '1591012805823318', '1591012805823318', '1591012805823318', '1591016405823318', '0', '0', '0', 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"expiring"},"ttl":3600000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2adde-a383-7e17-ad1d-af46897359d4', '10', '1591012805948148', '1591012805948148', '0', '1591016405948148', '0', '0', '0', 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"delayed"}}', '{"start_at":1591016405948148,"fresh":true}', '[]', '', '{}'),
('01a2adde-a38f-7681-a7a4-36da620e0c46', '11', '1591012805959655', '1591012805959655', '0', '4713076805959655', '0', '0', '0', 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"not due"}}', '{"start_at":4713076805959655,"fresh":true}', '[]', '', '{}'),
('01a2adde-a390-7621-8913-cbe4f6e0bde4', '12', '1591012805960631', '1591012806351102', '1591012805960631', '1591016406351102', '3', '0', '0', 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"backing off"}}', E'{"last":"WORKING","visit":1,"failures":1,"error":"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t\\u003cé😀\\u003e\\nline two","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', E'1591012806296637	ran	PENDING	WORKING	1	1	old-zart5bfrxe		
1591012806351102	failed	WORKING	FAILED	1	1	old-zart5bfrxe		"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t<é😀>\\nline two"
', '{"Trouble":"error","Trail":"began"}'),
('01a2adde-a399-74ff-b6aa-c86984a24613', '13', '1591012805969556', '1591012806351110', '1591012805969556', '1591016406351110', '3', '0', '0', 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"snoozing"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806296642	ran	PENDING	WORKING	1	2	old-zart5bfrxe		
1591012806351110	snoozed	WORKING	WORKING	1	2	old-zart5bfrxe		"1h0m0s"
', '{"Trouble":"snooze","Trail":"began"}'),
('01a2adde-a3a9-7351-acb2-a3384fbee507', '14', '1591012805985445', '1591012806373711', '1591012805985445', '1591016406373711', '4', '0', '0', 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"cleaning up"}}', '{"last":"UNDOING","visit":2,"failures":1,"error":"cannot undo yet","cleanup":{"from":"FRAGILE","error":"fatal","reason":"permanent"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806296648	ran	PENDING	FRAGILE	1	2	old-zart5bfrxe		
1591012806351117	failed	FRAGILE	FAILED	1	2	old-zart5bfrxe		"fatal"
1591012806351117	clean-up	FAILED	UNDOING	0	0	old-zart5bfrxe		
1591012806373711	failed	UNDOING	FAILED	1	2	old-zart5bfrxe		"cannot undo yet"
', '{"Route":"FRAGILE","Trouble":"fatal","Trail":"began"}'),
('01a2adde-a3aa-789c-8921-b6b9a0ac46f1', '15', '1591012805986795', '1591012806601393', '1591012805986795', '0', '4', '0', '0', 'errand', 'default', 'WORKING', 'running', '', 'old-zart5bfrxe', '', '', '{"labels":{"case":"running"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806296656	ran	PENDING	WORKING	1	1	old-zart5bfrxe		
', '{"Trouble":"hang","Text":"01a2adde-a3aa-789c-8921-b6b9a0ac46f1-1","Trail":"began checkpoint"}'),
('01a2adde-a3aa-7f3a-9528-6457e4e59ecb', '16', '1591012805987228', '1591012806603191', '1591012805987228', '0', '4', '1', '0', 'errand', 'default', 'WORKING', 'running', '', 'old-zart5bfrxe', '', '', '{"labels":{"case":"canceling"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[{"cancel":true,"actor":"on-call"}]', '1591012806296661	ran	PENDING	WORKING	1	1	old-zart5bfrxe		
', '{"Trouble":"hang","Text":"01a2adde-a3aa-7f3a-9528-6457e4e59ecb-1","Trail":"began checkpoint"}'),
('01a2adde-a3ab-784a-953e-d00562ef09e6', '17', '1591012805987775', '1591012806296666', '1591012805987775', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"awaiting"},"unique":"order-7"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806296666	ran	PENDING	AWAITING	1	1	old-zart5bfrxe		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2adde-a3ac-7854-8e07-41e049105daa', '18', '1591012805988777', '1591012806296672', '1591012805988777', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"given up"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806296672	ran	PENDING	AWAITING	1	1	old-zart5bfrxe		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2adde-a3ad-705c-bc74-51faba64ca4a', '19', '1591012805989255', '1591012806657967', '1591012806649860', '1591016406657967', '5', '0', '0', 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled"}}', '{"last":"AWAITING","visit":2,"signal":{"signal":"go","payload":"9007199254740993","actor":"bank"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806296693	ran	PENDING	AWAITING	1	3	old-zart5bfrxe		
1591012806649860	signaled	AWAITING	WORKING	0	0	old-zart5bfrxe	bank	"go"
1591012806657967	snoozed	WORKING	WORKING	1	19	old-zart5bfrxe		"1h0m0s"
', '{"Route":"AWAITING","Trouble":"snooze","Trail":"began"}'),
('01a2adde-a3ad-775d-ad0d-9f233da8d580', '20', '1591012805989714', '1591012806659396', '0', '1591016405989714', '1', '0', '0', 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled early"}}', '{"start_at":1591016405989714,"fresh":true}', '[{"signal":"go","payload":"9007199254740993","actor":"bank"}]', '', '{"Route":"AWAITING"}'),
('01a2adde-a3ad-7d77-b889-8f2561fd22dd', '21', '1591012805990114', '1591012806296730', '1591012805990114', '0', '2', '0', '0', 'errand', 'default', 'JOINING', 'waiting', '', '', '', '', '{"labels":{"case":"parent"}}', '{"last":"PENDING","visit":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806296730	ran	PENDING	JOINING	1	12	old-zart5bfrxe		
', '{"Route":"JOINING","Trail":"began"}'),
('01a2adde-a3c1-7134-a2af-95cca83fb8ad', '23', '1591012806009307', '1591012806351004', '1591012806334555', '1591016406351004', '3', '0', '0', 'errand', 'default', 'NAPPING', 'waiting', '', '', '', 'account-1', '{"labels":{"case":"first in line"}}', '{"last":"PENDING","visit":1,"has_turn":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806351004	ran	PENDING	NAPPING	1	1	old-zart5bfrxe		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2adde-a3c2-7146-9d8e-0e66c110e012', '24', '1591012806010314', '1591012806010314', '0', '0', '0', '0', '0', 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"second in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2adde-a3c2-79a7-bb94-e49880bbef21', '25', '1591012806010864', '1591012806010864', '0', '0', '0', '0', '0', 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"third in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2adde-a3dd-702b-a932-268b8f2f2893', '27', '1591012806037240', '1591012806037240', '1591012806037240', '4713076806037240', '0', '0', '0', 'export', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"export to load","report":"numbers"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{"report":"numbers","params":{"trouble":"load"}}'),
('01a2adde-a439-7468-bd5c-a8450601a299', '28', '1591012806129517', '1591012806445747', '1591012806129517', '1591016406445747', '4', '0', '0', 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-zart5bfrxe', '', '{"labels":{"case":"export to upload","report":"numbers"}}', '{"last":"LOADED","visit":1,"failures":1,"error":"short write","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806326036	ran	PENDING	LOADED	1	21345	old-zart5bfrxe		
1591012806445747	failed	LOADED	FAILED	1	77666	old-zart5bfrxe		"short write"
', '{"report":"numbers","params":{"trouble":"upload"},"file":{"name":"upload.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"de2cb0e208638a3f4b3f1a6e99c545b905df29489fd22ca951d4ccb9b0a6f0e3"},"work":{"job":"01a2adde-a439-7468-bd5c-a8450601a299","spool":"65IV2VHITR43XTSJS2ISTD7ADS","uploading":true}}'),
('01a2adde-a457-7e35-b31d-55e91c18988a', '29', '1591012806160159', '1591012806506615', '1591012806160159', '1591016406506615', '7', '0', '0', 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-zart5bfrxe', '', '{"labels":{"case":"export to announce","report":"numbers"}}', '{"last":"UPLOADED","visit":2,"failures":1,"error":"notify troubled: the receiver is away","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806365864	ran	PENDING	LOADED	1	56888	old-zart5bfrxe		
1591012806449281	ran	LOADED	UPLOADED	1	3484	old-zart5bfrxe		
1591012806506615	failed	UPLOADED	FAILED	1	5579	old-zart5bfrxe		"notify troubled: the receiver is away"
', '{"report":"numbers","params":{"trouble":"notice"},"file":{"name":"notice.jsonl","location":"files/notice.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"af9e53595d730c185b278e92db287cc0cc32afdedb32490ee06174610fc89c49"},"work":{"job":"01a2adde-a457-7e35-b31d-55e91c18988a","spool":"OY7575QG67KSEWZRG4B2EOAZ6L","notices":{"round":"01a2adde-a457-7e35-b31d-55e91c18988a-2","began":"2026-12-25T15:42:59.501514015Z","delivered":["steady"]}}}'),
('01a2adde-a4e0-778d-b536-648d9d0e436b', '32', '1591012806296713', '1591012806350996', '1591012806296713', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"parent''s child 3"},"parent":"01a2adde-a3ad-7d77-b889-8f2561fd22dd"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806350996	ran	PENDING	AWAITING	1	3	old-zart5bfrxe		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2adde-a4e0-7867-a535-7d27f0758076', '35', '1591012806296776', '1591012806384899', '1591012806296776', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"quitter''s child 3"},"parent":"01a2adde-a3b1-7202-a229-ac16ee761a72"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012806384899	ran	PENDING	AWAITING	1	2	old-zart5bfrxe		
', '{"Route":"AWAITING","Trail":"began"}');

DELETE FROM pawl_keys;
INSERT INTO pawl_keys (name, job_id, expires_at) OVERRIDING SYSTEM VALUE VALUES
('order	account-1', '01a2adde-a3c1-7134-a2af-95cca83fb8ad', '0'),
('unique	errand	once', '01a2adde-a2b9-7b4d-b9b0-bd288624bfd8', '4713076806367944'),
('unique	errand	order-7', '01a2adde-a3ab-784a-953e-d00562ef09e6', '0');

DELETE FROM pawl_migrations;
INSERT INTO pawl_migrations (version, oldest_reader) OVERRIDING SYSTEM VALUE VALUES
('1', '1');

DELETE FROM pawl_nodes;
INSERT INTO pawl_nodes (id, about, started_at, expires_at) OVERRIDING SYSTEM VALUE VALUES
('old-zart5bfrxe', '{"host":"old-host","pid":24307,"lock":"old-lock","workers":200,"graphs":["10c8269368a1678e","4c378b2353806ad5"]}', '1591012806225430', '1591012866273334');

DELETE FROM pawl_pages;
INSERT INTO pawl_pages (job_id, number, entries) OVERRIDING SYSTEM VALUE VALUES
('01a2adde-a2c1-7b1f-9001-573ee41894b0', '0', '1591012806296578	ran	PENDING	PENDING	1	42	old-zart5bfrxe		
1591012806351052	ran	PENDING	PENDING	1	7	old-zart5bfrxe		
1591012806373694	ran	PENDING	PENDING	1	4	old-zart5bfrxe		
1591012806445999	ran	PENDING	PENDING	1	21	old-zart5bfrxe		
1591012806449022	ran	PENDING	PENDING	1	5	old-zart5bfrxe		
1591012806498781	ran	PENDING	PENDING	1	43	old-zart5bfrxe		
1591012806501111	ran	PENDING	PENDING	1	18	old-zart5bfrxe		
1591012806503886	ran	PENDING	PENDING	1	33	old-zart5bfrxe		
1591012806504483	ran	PENDING	PENDING	1	29	old-zart5bfrxe		
1591012806506523	ran	PENDING	PENDING	1	20	old-zart5bfrxe		
1591012806507126	ran	PENDING	PENDING	1	16	old-zart5bfrxe		
1591012806507704	ran	PENDING	PENDING	1	19	old-zart5bfrxe		
1591012806508076	ran	PENDING	PENDING	1	17	old-zart5bfrxe		
1591012806508482	ran	PENDING	PENDING	1	23	old-zart5bfrxe		
1591012806509733	ran	PENDING	PENDING	1	27	old-zart5bfrxe		
1591012806510204	ran	PENDING	PENDING	1	17	old-zart5bfrxe		
1591012806510589	ran	PENDING	PENDING	1	16	old-zart5bfrxe		
1591012806510990	ran	PENDING	PENDING	1	15	old-zart5bfrxe		
1591012806511381	ran	PENDING	PENDING	1	16	old-zart5bfrxe		
1591012806511740	ran	PENDING	PENDING	1	15	old-zart5bfrxe		
1591012806512062	ran	PENDING	PENDING	1	14	old-zart5bfrxe		
'),
('01a2adde-a2c1-7b1f-9001-573ee41894b0', '1', '1591012806517872	ran	PENDING	PENDING	1	30	old-zart5bfrxe		
1591012806518272	ran	PENDING	PENDING	1	18	old-zart5bfrxe		
1591012806518677	ran	PENDING	PENDING	1	24	old-zart5bfrxe		
1591012806519049	ran	PENDING	PENDING	1	23	old-zart5bfrxe		
1591012806519599	ran	PENDING	PENDING	1	22	old-zart5bfrxe		
1591012806520030	ran	PENDING	PENDING	1	19	old-zart5bfrxe		
1591012806520814	ran	PENDING	PENDING	1	25	old-zart5bfrxe		
1591012806521591	ran	PENDING	PENDING	1	17	old-zart5bfrxe		
1591012806522612	ran	PENDING	PENDING	1	17	old-zart5bfrxe		
1591012806524123	ran	PENDING	PENDING	1	15	old-zart5bfrxe		
1591012806524584	ran	PENDING	PENDING	1	17	old-zart5bfrxe		
1591012806527006	ran	PENDING	PENDING	1	20	old-zart5bfrxe		
1591012806527466	ran	PENDING	PENDING	1	33	old-zart5bfrxe		
1591012806527833	ran	PENDING	PENDING	1	16	old-zart5bfrxe		
1591012806529357	ran	PENDING	PENDING	1	19	old-zart5bfrxe		
1591012806529747	ran	PENDING	PENDING	1	16	old-zart5bfrxe		
1591012806530078	ran	PENDING	PENDING	1	15	old-zart5bfrxe		
1591012806533429	ran	PENDING	PENDING	1	23	old-zart5bfrxe		
1591012806538043	ran	PENDING	PENDING	1	28	old-zart5bfrxe		
1591012806538739	ran	PENDING	PENDING	1	26	old-zart5bfrxe		
1591012806539128	ran	PENDING	PENDING	1	17	old-zart5bfrxe		
');

DELETE FROM pawl_queues;
INSERT INTO pawl_queues (name, description, paused, max_running, rate, max_length, ttl_ns, next_start) OVERRIDING SYSTEM VALUE VALUES
('default', '', 'false', '0', '0', '0', '0', '0'),
('paused', 'It''s on hold', 'true', '2', '250.5', '1000', '3122064000000000000', '0'),
('ticks', '', 'false', '0', '0', '0', '0', '0');

DELETE FROM pawl_revision;
INSERT INTO pawl_revision (revision) OVERRIDING SYSTEM VALUE VALUES
('3');

DELETE FROM pawl_schedules;
INSERT INTO pawl_schedules (name, spec, paused, next_at, last_at, last_job) OVERRIDING SYSTEM VALUE VALUES
('suspended', '{"every":5400000000000,"missed":"all","overlap":"queue","job":{"type":"errand","data":"{}","order_key":"schedule suspended","origin":{"schedule":"suspended"}}}', 'true', '0', '0', ''),
('yearly', E'{"cron":"30 6 1 1 *","zone":"Europe/Berlin","missed":"latest","overlap":"skip","job":{"type":"errand","data":"{\\"Text\\":\\"it''s \\\\\\"q\\\\\\" ? $1 \\\\\\\\u0000 \\\\\\\\ \\\\t\\u003cé😀\\u003e\\\\nline two\\"}","queue":"ticks","priority":3,"origin":{"labels":{"case":"tick"},"schedule":"yearly"}}}', 'false', '1609479000000000', '1591012805735588', '01a2adde-a2af-7a6a-8178-20ad6cda2ee0');

DELETE FROM pawl_tags;
INSERT INTO pawl_tags (tag, job_id) OVERRIDING SYSTEM VALUE VALUES
('label case=awaiting', '01a2adde-a3ab-784a-953e-d00562ef09e6'),
('label case=backing off', '01a2adde-a390-7621-8913-cbe4f6e0bde4'),
('label case=canceled', '01a2adde-a2c2-7596-a409-35b9dcc4131c'),
('label case=canceling', '01a2adde-a3aa-7f3a-9528-6457e4e59ecb'),
('label case=cleaning up', '01a2adde-a3a9-7351-acb2-a3384fbee507'),
('label case=dead', '01a2adde-a2c2-7bc5-a5d8-0c0bdf3480af'),
('label case=delayed', '01a2adde-a383-7e17-ad1d-af46897359d4'),
('label case=discarded', '01a2adde-a2c3-7484-be6e-644bf0b47cd3'),
('label case=expired', '01a2adde-a2c3-7e8d-b5d4-2c443f2002fa'),
('label case=expiring', '01a2adde-a307-716d-ba4b-f74df5b7cf96'),
('label case=export to announce', '01a2adde-a457-7e35-b31d-55e91c18988a'),
('label case=export to load', '01a2adde-a3dd-702b-a932-268b8f2f2893'),
('label case=export to upload', '01a2adde-a439-7468-bd5c-a8450601a299'),
('label case=exported', '01a2adde-a3c3-72a4-a9c4-48a55da42d95'),
('label case=finished', '01a2adde-a2b9-7b4d-b9b0-bd288624bfd8'),
('label case=first in line', '01a2adde-a3c1-7134-a2af-95cca83fb8ad'),
('label case=given up', '01a2adde-a3ac-7854-8e07-41e049105daa'),
('label case=long history', '01a2adde-a2c1-7b1f-9001-573ee41894b0'),
('label case=not due', '01a2adde-a38f-7681-a7a4-36da620e0c46'),
('label case=parent''s child 1', '01a2adde-a4e0-7773-a3ca-5453ae20cb48'),
('label case=parent''s child 2', '01a2adde-a4e0-7786-b65e-38b2056da395'),
('label case=parent''s child 3', '01a2adde-a4e0-778d-b536-648d9d0e436b'),
('label case=parent', '01a2adde-a3ad-7d77-b889-8f2561fd22dd'),
('label case=quitter''s child 1', '01a2adde-a4e0-784c-89c3-a3a78e2eeac0'),
('label case=quitter''s child 2', '01a2adde-a4e0-7861-b27c-a7cf12fd3452'),
('label case=quitter''s child 3', '01a2adde-a4e0-7867-a535-7d27f0758076'),
('label case=quitter', '01a2adde-a3b1-7202-a229-ac16ee761a72'),
('label case=ready', '01a2adde-a2c6-76a1-a53f-66ded576ad62'),
('label case=running', '01a2adde-a3aa-789c-8921-b6b9a0ac46f1'),
('label case=second in line', '01a2adde-a3c2-7146-9d8e-0e66c110e012'),
('label case=signalled early', '01a2adde-a3ad-775d-ad0d-9f233da8d580'),
('label case=signalled', '01a2adde-a3ad-705c-bc74-51faba64ca4a'),
('label case=snoozing', '01a2adde-a399-74ff-b6aa-c86984a24613'),
('label case=third in line', '01a2adde-a3c2-79a7-bb94-e49880bbef21'),
('label case=tick', '01a2adde-a2af-7a6a-8178-20ad6cda2ee0'),
('label report=numbers', '01a2adde-a3c3-72a4-a9c4-48a55da42d95'),
('label report=numbers', '01a2adde-a3dd-702b-a932-268b8f2f2893'),
('label report=numbers', '01a2adde-a439-7468-bd5c-a8450601a299'),
('label report=numbers', '01a2adde-a457-7e35-b31d-55e91c18988a'),
('label tenant=o''brien & sons é', '01a2adde-a2b9-7b4d-b9b0-bd288624bfd8'),
('order account-1', '01a2adde-a3c1-7134-a2af-95cca83fb8ad'),
('order account-1', '01a2adde-a3c2-7146-9d8e-0e66c110e012'),
('order account-1', '01a2adde-a3c2-79a7-bb94-e49880bbef21'),
('parent 01a2adde-a3ad-7d77-b889-8f2561fd22dd', '01a2adde-a4e0-7773-a3ca-5453ae20cb48'),
('parent 01a2adde-a3ad-7d77-b889-8f2561fd22dd', '01a2adde-a4e0-7786-b65e-38b2056da395'),
('parent 01a2adde-a3ad-7d77-b889-8f2561fd22dd', '01a2adde-a4e0-778d-b536-648d9d0e436b'),
('parent 01a2adde-a3b1-7202-a229-ac16ee761a72', '01a2adde-a4e0-784c-89c3-a3a78e2eeac0'),
('parent 01a2adde-a3b1-7202-a229-ac16ee761a72', '01a2adde-a4e0-7861-b27c-a7cf12fd3452'),
('parent 01a2adde-a3b1-7202-a229-ac16ee761a72', '01a2adde-a4e0-7867-a535-7d27f0758076'),
('schedule yearly', '01a2adde-a2af-7a6a-8178-20ad6cda2ee0'),
('unique once', '01a2adde-a2b9-7b4d-b9b0-bd288624bfd8'),
('unique order-7', '01a2adde-a3ab-784a-953e-d00562ef09e6');

SELECT setval('pawl_chores_id_seq', 9);
SELECT setval('pawl_jobs_seq_seq', 35);
