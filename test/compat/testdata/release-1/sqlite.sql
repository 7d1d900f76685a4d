DELETE FROM pawl_activity;
INSERT INTO pawl_activity (minute, steps, failures, finished, dead, canceled) VALUES
(1591012800000000, 94, 9, 5, 5, 1);

DELETE FROM pawl_children;
INSERT INTO pawl_children (parent_id, round, job_id, ending, error) VALUES
('01a2ade7-1484-7b9c-b4f0-b08f2643cbd9', 0, '01a2ade7-14d2-73b9-8536-46e67c955ac7', 'FINISHED', ''),
('01a2ade7-1484-7b9c-b4f0-b08f2643cbd9', 0, '01a2ade7-14d2-73cd-84fe-0c58bc738f91', 'FAILED', 'fatal'),
('01a2ade7-1484-7b9c-b4f0-b08f2643cbd9', 0, '01a2ade7-14d2-73d5-92ce-7e71a30715d5', '', ''),
('01a2ade7-1489-73a5-8f79-2294dd919a3f', 0, '01a2ade7-14d2-7450-8b2c-c42003ccf4c1', 'FINISHED', ''),
('01a2ade7-1489-73a5-8f79-2294dd919a3f', 0, '01a2ade7-14d2-7459-8de3-1910328a53dc', 'FAILED', 'fatal'),
('01a2ade7-1489-73a5-8f79-2294dd919a3f', 0, '01a2ade7-14d2-7461-a802-c58e5f7d2c77', '', '');

DELETE FROM pawl_chores;
INSERT INTO pawl_chores (id, kind, subject) VALUES
(8, 'cancel', '01a2ade7-14d2-7459-8de3-1910328a53dc'),
(9, 'cancel', '01a2ade7-14d2-7461-a802-c58e5f7d2c77');

DELETE FROM pawl_ended;
INSERT INTO pawl_ended (id, seq, created_at, updated_at, kept_at, version, mail, priority, type, queue, status, mark, home, order_key, origin, walk, inbox, history, data) VALUES
('01a2ade7-142d-73fc-8a32-3cf70e4ba2c8', 1, 1591012800077264, 1591012800237334, 1591012800237334, 3, 0, 3, 'errand', 'ticks', 'FINISHED', '', '', '', '{"labels":{"case":"tick"},"schedule":"yearly"}', '{"last":"WORKING","visit":1,"start_at":1591012800077116}', '[]', '1591012800223801	ran	PENDING	WORKING	1	44	old-alle256w3z		
1591012800237334	ran	WORKING	FINISHED	1	67	old-alle256w3z		
', '{"Text":"it''s \"q\" ? $1 \\u0000 \\ \t<é😀>\nline two","Trail":"began worked#1"}'),
('01a2ade7-1438-71ad-8f06-8b6e5d9d5ba2', 2, 1591012800088109, 1591012800273778, 1591012800273778, 3, 0, -7, 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"finished","tenant":"o''brien \u0026 sons é"},"unique":"once","unique_for":3122064000000000000}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800245968	ran	PENDING	WORKING	1	12	old-alle256w3z		
1591012800273778	ran	WORKING	FINISHED	1	30	old-alle256w3z		
', '{"Text":"it''s \"q\" ? $1 \\u0000 \\ \t<é😀>\nline two\u0000","Number":9007199254740993,"Trail":"began worked#1"}'),
('01a2ade7-1441-741d-91ca-e3b0d6ee767c', 4, 1591012800097269, 1591012800509549, 1591012800509549, 3, 0, 0, 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"canceled"}}', '{"last":"NAPPING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242140	ran	PENDING	NAPPING	1	6	old-alle256w3z		
1591012800509549	canceled	NAPPING	CANCELED	0	0	old-alle256w3z	on-call	
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2ade7-1445-7454-99b1-fe060fb96f11', 5, 1591012800101283, 1591012800273389, 1591012800273389, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"dead"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242151	ran	PENDING	WORKING	1	2	old-alle256w3z		
1591012800273389	failed	WORKING	FAILED	1	5	old-alle256w3z		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2ade7-1449-743f-8641-766158702c40', 6, 1591012800105277, 1591012800273412, 1591012800273412, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"discarded"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242160	ran	PENDING	WORKING	1	2	old-alle256w3z		
1591012800273412	failed	WORKING	FAILED	1	3	old-alle256w3z		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2ade7-144d-7345-a996-63c85cd3b1be', 7, 1591012800109215, 1591012800206874, 1591012800206874, 1, 0, 0, 'errand', 'paused', 'FAILED', 'expired', '', '', '{"labels":{"case":"expired"},"ttl":1000000}', '{"last":"PENDING","error":"the job did not start within its TTL of 1ms","reason":"expired","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800206874	expired	PENDING	FAILED	0	0	old-alle256w3z		"the job did not start within its TTL of 1ms"
', '{}'),
('01a2ade7-1489-73a5-8f79-2294dd919a3f', 22, 1591012800169239, 1591012803260770, 1591012803260770, 3, 0, 0, 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"quitter"}}', '{"last":"JOINING","visit":1,"round":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242295	ran	PENDING	JOINING	1	13	old-alle256w3z		
1591012803260770	canceled	JOINING	CANCELED	0	0	client-sqkssmcnye	on-call	
', '{"Route":"JOINING","Trail":"began"}'),
('01a2ade7-1499-7410-b19c-89dafde37039', 26, 1591012800185267, 1591012800321324, 1591012800321324, 8, 0, 0, 'export', 'default', 'FINISHED', '', 'old-alle256w3z', '', '{"labels":{"case":"exported","report":"numbers"}}', '{"last":"NOTIFIED","visit":3,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800244459	ran	PENDING	LOADED	1	2145	old-alle256w3z		
1591012800283925	ran	LOADED	UPLOADED	1	10391	old-alle256w3z		
1591012800309361	ran	UPLOADED	NOTIFIED	1	15985	old-alle256w3z		
1591012800321324	ran	NOTIFIED	FINISHED	1	79	old-alle256w3z		
', '{"report":"numbers","params":{"trouble":"none"},"file":{"name":"none.jsonl","location":"files/none.jsonl","media_type":"application/jsonl","rows":1,"bytes":33,"sha256":"67497364c7e99977bcfd03fb14a1cf4287fe99c1f89fa4b2ef7504fa20abf3a6"},"work":{"job":"01a2ade7-1499-7410-b19c-89dafde37039","spool":"SU7EZ4UZRCTDHS4SJ6PFGF5RBL","notices":{"round":"01a2ade7-1499-7410-b19c-89dafde37039-2","began":"2026-12-25T15:52:12.295253651Z","delivered":["steady","troubled"]}}}'),
('01a2ade7-14d2-73b9-8536-46e67c955ac7', 30, 1591012800242245, 1591012800293282, 1591012800293282, 3, 0, 0, 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"parent''s child 1"},"parent":"01a2ade7-1484-7b9c-b4f0-b08f2643cbd9"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800277238	ran	PENDING	WORKING	1	40	old-alle256w3z		
1591012800293282	ran	WORKING	FINISHED	1	40	old-alle256w3z		
', '{"Trail":"began worked#1"}'),
('01a2ade7-14d2-73cd-84fe-0c58bc738f91', 31, 1591012800242245, 1591012800293312, 1591012800293312, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"parent''s child 2"},"parent":"01a2ade7-1484-7b9c-b4f0-b08f2643cbd9"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800277257	ran	PENDING	WORKING	1	5	old-alle256w3z		
1591012800293312	failed	WORKING	FAILED	1	2	old-alle256w3z		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2ade7-14d2-7450-8b2c-c42003ccf4c1', 33, 1591012800242288, 1591012800293326, 1591012800293326, 3, 0, 0, 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"quitter''s child 1"},"parent":"01a2ade7-1489-73a5-8f79-2294dd919a3f"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800277275	ran	PENDING	WORKING	1	1	old-alle256w3z		
1591012800293326	ran	WORKING	FINISHED	1	3	old-alle256w3z		
', '{"Trail":"began worked#1"}'),
('01a2ade7-14d2-7459-8de3-1910328a53dc', 34, 1591012800242288, 1591012800293339, 1591012800293339, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"quitter''s child 2"},"parent":"01a2ade7-1489-73a5-8f79-2294dd919a3f"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800277283	ran	PENDING	WORKING	1	2	old-alle256w3z		
1591012800293339	failed	WORKING	FAILED	1	1	old-alle256w3z		"fatal"
', '{"Trouble":"fatal","Trail":"began"}');

DELETE FROM pawl_graphs;
INSERT INTO pawl_graphs (hash, type, spec, revision) VALUES
('10c8269368a1678e', 'errand', '{"name":"errand","table":{"AWAITING":{"on":{"go":"WORKING"},"on_cancel":"UNDOING"},"COUNTING":{"runs":true,"next":"FINISHED"},"FRAGILE":{"runs":true,"next":"FINISHED","on_failure":"UNDOING"},"JOINING":{"next":"COUNTING","join":true},"NAPPING":{"next":"WORKING","after":3600000000000},"PENDING":{"runs":true,"next":"WORKING","branches":["PENDING","FRAGILE","AWAITING","NAPPING","JOINING"]},"UNDOING":{"runs":true,"next":"FAILED"},"WORKING":{"runs":true,"next":"FINISHED"}}}', 2),
('4c378b2353806ad5', 'export', '{"name":"export","table":{"CANCELING":{"runs":true,"next":"CANCELED"},"FAILING":{"runs":true,"next":"FAILED"},"LOADED":{"runs":true,"next":"UPLOADED","branches":["PENDING"],"on_failure":"FAILING","on_cancel":"CANCELING"},"NOTIFIED":{"runs":true,"next":"FINISHED"},"PENDING":{"runs":true,"next":"LOADED","on_failure":"FAILING","on_cancel":"CANCELING"},"UPLOADED":{"runs":true,"next":"NOTIFIED","on_cancel":"CANCELING"}},"retry_from":"PENDING","sticky":true}', 2);

DELETE FROM pawl_jobs;
INSERT INTO pawl_jobs (id, seq, created_at, updated_at, ready_at, wake_at, version, mail, priority, type, queue, status, phase, mark, owner, home, order_key, origin, walk, inbox, history, data) VALUES
('01a2ade7-143d-7457-87ad-b942caf0d0dd', 3, 1591012800093284, 1591012800483248, 1591012800093284, 1591016400483248, 62, 0, 0, 'errand', 'default', 'NAPPING', 'waiting', '', '', '', '', '{"labels":{"case":"long history"}}', '{"last":"PENDING","visit":61,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"},"pages":2}', '[]', '1591012800439905	ran	PENDING	PENDING	1	47	old-alle256w3z		
1591012800442969	ran	PENDING	PENDING	1	34	old-alle256w3z		
1591012800444963	ran	PENDING	PENDING	1	31	old-alle256w3z		
1591012800445850	ran	PENDING	PENDING	1	48	old-alle256w3z		
1591012800448091	ran	PENDING	PENDING	1	42	old-alle256w3z		
1591012800449205	ran	PENDING	PENDING	1	37	old-alle256w3z		
1591012800453291	ran	PENDING	PENDING	1	42	old-alle256w3z		
1591012800455907	ran	PENDING	PENDING	1	38	old-alle256w3z		
1591012800461334	ran	PENDING	PENDING	1	50	old-alle256w3z		
1591012800464587	ran	PENDING	PENDING	1	26	old-alle256w3z		
1591012800466724	ran	PENDING	PENDING	1	37	old-alle256w3z		
1591012800469234	ran	PENDING	PENDING	1	34	old-alle256w3z		
1591012800473280	ran	PENDING	PENDING	1	42	old-alle256w3z		
1591012800474317	ran	PENDING	PENDING	1	45	old-alle256w3z		
1591012800475106	ran	PENDING	PENDING	1	21	old-alle256w3z		
1591012800477206	ran	PENDING	PENDING	1	45	old-alle256w3z		
1591012800481269	ran	PENDING	PENDING	1	38	old-alle256w3z		
1591012800482395	ran	PENDING	PENDING	1	48	old-alle256w3z		
1591012800483248	ran	PENDING	NAPPING	1	20	old-alle256w3z		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2ade7-1451-7345-94ae-2f19f82fe77f', 8, 1591012800113200, 1591012800113200, 1591012800113200, 4713076800113200, 0, 0, 5, 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"ready"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2ade7-1455-735f-b2a1-39036e0e1306', 9, 1591012800117221, 1591012800117221, 1591012800117221, 1591016400117221, 0, 0, 0, 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"expiring"},"ttl":3600000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2ade7-1459-73da-bac5-55e2fecc28e7', 10, 1591012800121251, 1591012800121251, 0, 1591016400121251, 0, 0, 0, 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"delayed"}}', '{"start_at":1591016400121251,"fresh":true}', '[]', '', '{}'),
('01a2ade7-145b-75f1-bd90-e603128155ad', 11, 1591012800123391, 1591012800123391, 0, 4713076800123391, 0, 0, 0, 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"not due"}}', '{"start_at":4713076800123391,"fresh":true}', '[]', '', '{}'),
('01a2ade7-1461-73b1-aa18-2a0ceead6507', 12, 1591012800129242, 1591012800273428, 1591012800129242, 1591016400273428, 3, 0, 0, 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"backing off"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"it''s \"q\" ? $1 \\u0000 \\ \t\u003cé😀\u003e\nline two","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242170	ran	PENDING	WORKING	1	2	old-alle256w3z		
1591012800273428	failed	WORKING	FAILED	1	2	old-alle256w3z		"it''s \"q\" ? $1 \\u0000 \\ \t<é😀>\nline two"
', '{"Trouble":"error","Trail":"began"}'),
('01a2ade7-1462-7592-a66c-1bf13c2ab2a8', 13, 1591012800130367, 1591012800273446, 1591012800130367, 1591016400273446, 3, 0, 0, 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"snoozing"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242178	ran	PENDING	WORKING	1	2	old-alle256w3z		
1591012800273446	snoozed	WORKING	WORKING	1	3	old-alle256w3z		"1h0m0s"
', '{"Trouble":"snooze","Trail":"began"}'),
('01a2ade7-1465-7366-8ac9-bc09f085fd1e', 14, 1591012800133224, 1591012800283482, 1591012800133224, 1591016400283482, 4, 0, 0, 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"cleaning up"}}', '{"last":"UNDOING","visit":2,"failures":1,"error":"cannot undo yet","cleanup":{"from":"FRAGILE","error":"fatal","reason":"permanent"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242186	ran	PENDING	FRAGILE	1	2	old-alle256w3z		
1591012800273458	failed	FRAGILE	FAILED	1	3	old-alle256w3z		"fatal"
1591012800273458	clean-up	FAILED	UNDOING	0	0	old-alle256w3z		
1591012800283482	failed	UNDOING	FAILED	1	4	old-alle256w3z		"cannot undo yet"
', '{"Route":"FRAGILE","Trouble":"fatal","Trail":"began"}'),
('01a2ade7-1469-73b8-920d-cd03ba044028', 15, 1591012800137245, 1591012800523522, 1591012800137245, 0, 4, 0, 0, 'errand', 'default', 'WORKING', 'running', '', 'old-alle256w3z', '', '', '{"labels":{"case":"running"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242194	ran	PENDING	WORKING	1	2	old-alle256w3z		
', '{"Trouble":"hang","Text":"01a2ade7-1469-73b8-920d-cd03ba044028-1","Trail":"began checkpoint"}'),
('01a2ade7-146d-73ea-a431-5d1c130caca3', 16, 1591012800141257, 1591012800523514, 1591012800141257, 0, 4, 1, 0, 'errand', 'default', 'WORKING', 'running', '', 'old-alle256w3z', '', '', '{"labels":{"case":"canceling"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[{"cancel":true,"actor":"on-call"}]', '1591012800242200	ran	PENDING	WORKING	1	1	old-alle256w3z		
', '{"Trouble":"hang","Text":"01a2ade7-146d-73ea-a431-5d1c130caca3-1","Trail":"began checkpoint"}'),
('01a2ade7-1470-74c1-aef0-c807c2c0949e', 17, 1591012800144295, 1591012800242208, 1591012800144295, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"awaiting"},"unique":"order-7"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242208	ran	PENDING	AWAITING	1	2	old-alle256w3z		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2ade7-1475-7386-b61e-22d30ce97b4b', 18, 1591012800149214, 1591012800242214, 1591012800149214, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"given up"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242214	ran	PENDING	AWAITING	1	2	old-alle256w3z		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2ade7-1479-73a2-b6eb-7ac14e192c8b', 19, 1591012800153238, 1591012800519113, 1591012800513697, 1591016400519113, 5, 0, 0, 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled"}}', '{"last":"AWAITING","visit":2,"signal":{"signal":"go","payload":"9007199254740993","actor":"bank"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242221	ran	PENDING	AWAITING	1	2	old-alle256w3z		
1591012800513697	signaled	AWAITING	WORKING	0	0	old-alle256w3z	bank	"go"
1591012800519113	snoozed	WORKING	WORKING	1	28	old-alle256w3z		"1h0m0s"
', '{"Route":"AWAITING","Trouble":"snooze","Trail":"began"}'),
('01a2ade7-147d-73b4-9710-c77a7f629c88', 20, 1591012800157244, 1591012800518642, 0, 1591016400157244, 1, 0, 0, 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled early"}}', '{"start_at":1591016400157244,"fresh":true}', '[{"signal":"go","payload":"9007199254740993","actor":"bank"}]', '', '{"Route":"AWAITING"}'),
('01a2ade7-1484-7b9c-b4f0-b08f2643cbd9', 21, 1591012800164760, 1591012800242259, 1591012800164760, 0, 2, 0, 0, 'errand', 'default', 'JOINING', 'waiting', '', '', '', '', '{"labels":{"case":"parent"}}', '{"last":"PENDING","visit":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800242259	ran	PENDING	JOINING	1	14	old-alle256w3z		
', '{"Route":"JOINING","Trail":"began"}'),
('01a2ade7-148d-7404-8d94-5ffaa4631b9f', 23, 1591012800173264, 1591012800245936, 1591012800221975, 1591016400245936, 3, 0, 0, 'errand', 'default', 'NAPPING', 'waiting', '', '', '', 'account-1', '{"labels":{"case":"first in line"}}', '{"last":"PENDING","visit":1,"has_turn":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800245936	ran	PENDING	NAPPING	1	34	old-alle256w3z		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2ade7-1491-7399-9c8c-2537d66dfe4e', 24, 1591012800177237, 1591012800177237, 0, 0, 0, 0, 0, 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"second in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2ade7-1495-73e9-9321-433b8910fa05', 25, 1591012800181257, 1591012800181257, 0, 0, 0, 0, 0, 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"third in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2ade7-149d-73e3-8625-db6e66b08b85', 27, 1591012800189256, 1591012800189256, 1591012800189256, 4713076800189256, 0, 0, 0, 'export', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"export to load","report":"numbers"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{"report":"numbers","params":{"trouble":"load"}}'),
('01a2ade7-14a0-795e-8806-c66e82100f89', 28, 1591012800192614, 1591012800283368, 1591012800192614, 1591016400283368, 4, 0, 0, 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-alle256w3z', '', '{"labels":{"case":"export to upload","report":"numbers"}}', '{"last":"LOADED","visit":1,"failures":1,"error":"short write","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800249180	ran	PENDING	LOADED	1	4652	old-alle256w3z		
1591012800283368	failed	LOADED	FAILED	1	9462	old-alle256w3z		"short write"
', '{"report":"numbers","params":{"trouble":"upload"},"file":{"name":"upload.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"de2cb0e208638a3f4b3f1a6e99c545b905df29489fd22ca951d4ccb9b0a6f0e3"},"work":{"job":"01a2ade7-14a0-795e-8806-c66e82100f89","spool":"ZVIPM7G7ZLHKSS26HORWJKTPSX","uploading":true}}'),
('01a2ade7-14a2-7627-be5d-9435e3b3f3d2', 29, 1591012800194404, 1591012800321215, 1591012800194404, 1591016400321215, 7, 0, 0, 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-alle256w3z', '', '{"labels":{"case":"export to announce","report":"numbers"}}', '{"last":"UPLOADED","visit":2,"failures":1,"error":"notify troubled: the receiver is away","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800249180	ran	PENDING	LOADED	1	3982	old-alle256w3z		
1591012800285171	ran	LOADED	UPLOADED	1	11374	old-alle256w3z		
1591012800321215	failed	UPLOADED	FAILED	1	27639	old-alle256w3z		"notify troubled: the receiver is away"
', '{"report":"numbers","params":{"trouble":"notice"},"file":{"name":"notice.jsonl","location":"files/notice.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"af9e53595d730c185b278e92db287cc0cc32afdedb32490ee06174610fc89c49"},"work":{"job":"01a2ade7-14a2-7627-be5d-9435e3b3f3d2","spool":"UV3EOO5OI2DDIFLGXGIR757D6X","notices":{"round":"01a2ade7-14a2-7627-be5d-9435e3b3f3d2-2","began":"2026-12-25T15:52:12.296875177Z","delivered":["steady"]}}}'),
('01a2ade7-14d2-73d5-92ce-7e71a30715d5', 32, 1591012800242245, 1591012800277269, 1591012800242245, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"parent''s child 3"},"parent":"01a2ade7-1484-7b9c-b4f0-b08f2643cbd9"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800277269	ran	PENDING	AWAITING	1	4	old-alle256w3z		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2ade7-14d2-7461-a802-c58e5f7d2c77', 35, 1591012800242288, 1591012800277289, 1591012800242288, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"quitter''s child 3"},"parent":"01a2ade7-1489-73a5-8f79-2294dd919a3f"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800277289	ran	PENDING	AWAITING	1	2	old-alle256w3z		
', '{"Route":"AWAITING","Trail":"began"}');

DELETE FROM pawl_keys;
INSERT INTO pawl_keys (name, job_id, expires_at) VALUES
('order	account-1', '01a2ade7-148d-7404-8d94-5ffaa4631b9f', 0),
('unique	errand	once', '01a2ade7-1438-71ad-8f06-8b6e5d9d5ba2', 4713076800273778),
('unique	errand	order-7', '01a2ade7-1470-74c1-aef0-c807c2c0949e', 0);

DELETE FROM pawl_migrations;
INSERT INTO pawl_migrations (version, oldest_reader) VALUES
(1, 1);

DELETE FROM pawl_nodes;
INSERT INTO pawl_nodes (id, about, started_at, expires_at) VALUES
('old-alle256w3z', '{"host":"old-host","pid":7868,"lock":"old-lock","workers":200,"graphs":["10c8269368a1678e","4c378b2353806ad5"]}', 1591012800198455, 1591012860213339);

DELETE FROM pawl_pages;
INSERT INTO pawl_pages (job_id, number, entries) VALUES
('01a2ade7-143d-7457-87ad-b942caf0d0dd', 0, '1591012800242100	ran	PENDING	PENDING	1	46	old-alle256w3z		
1591012800273335	ran	PENDING	PENDING	1	53	old-alle256w3z		
1591012800283457	ran	PENDING	PENDING	1	26	old-alle256w3z		
1591012800293359	ran	PENDING	PENDING	1	6	old-alle256w3z		
1591012800303487	ran	PENDING	PENDING	1	34	old-alle256w3z		
1591012800305425	ran	PENDING	PENDING	1	43	old-alle256w3z		
1591012800313211	ran	PENDING	PENDING	1	38	old-alle256w3z		
1591012800325248	ran	PENDING	PENDING	1	49	old-alle256w3z		
1591012800333201	ran	PENDING	PENDING	1	40	old-alle256w3z		
1591012800335613	ran	PENDING	PENDING	1	41	old-alle256w3z		
1591012800338879	ran	PENDING	PENDING	1	44	old-alle256w3z		
1591012800341039	ran	PENDING	PENDING	1	44	old-alle256w3z		
1591012800344715	ran	PENDING	PENDING	1	46	old-alle256w3z		
1591012800349277	ran	PENDING	PENDING	1	48	old-alle256w3z		
1591012800352071	ran	PENDING	PENDING	1	48	old-alle256w3z		
1591012800355411	ran	PENDING	PENDING	1	33	old-alle256w3z		
1591012800356261	ran	PENDING	PENDING	1	46	old-alle256w3z		
1591012800361330	ran	PENDING	PENDING	1	53	old-alle256w3z		
1591012800365321	ran	PENDING	PENDING	1	51	old-alle256w3z		
1591012800369247	ran	PENDING	PENDING	1	52	old-alle256w3z		
1591012800373279	ran	PENDING	PENDING	1	46	old-alle256w3z		
'),
('01a2ade7-143d-7457-87ad-b942caf0d0dd', 1, '1591012800374477	ran	PENDING	PENDING	1	54	old-alle256w3z		
1591012800376973	ran	PENDING	PENDING	1	29	old-alle256w3z		
1591012800381306	ran	PENDING	PENDING	1	46	old-alle256w3z		
1591012800385310	ran	PENDING	PENDING	1	52	old-alle256w3z		
1591012800387711	ran	PENDING	PENDING	1	51	old-alle256w3z		
1591012800393315	ran	PENDING	PENDING	1	55	old-alle256w3z		
1591012800394520	ran	PENDING	PENDING	1	57	old-alle256w3z		
1591012800396076	ran	PENDING	PENDING	1	44	old-alle256w3z		
1591012800399159	ran	PENDING	PENDING	1	32	old-alle256w3z		
1591012800401232	ran	PENDING	PENDING	1	60	old-alle256w3z		
1591012800405275	ran	PENDING	PENDING	1	66	old-alle256w3z		
1591012800409304	ran	PENDING	PENDING	1	65	old-alle256w3z		
1591012800412895	ran	PENDING	PENDING	1	47	old-alle256w3z		
1591012800417271	ran	PENDING	PENDING	1	46	old-alle256w3z		
1591012800418348	ran	PENDING	PENDING	1	38	old-alle256w3z		
1591012800421166	ran	PENDING	PENDING	1	33	old-alle256w3z		
1591012800424815	ran	PENDING	PENDING	1	60	old-alle256w3z		
1591012800426250	ran	PENDING	PENDING	1	44	old-alle256w3z		
1591012800429212	ran	PENDING	PENDING	1	49	old-alle256w3z		
1591012800433269	ran	PENDING	PENDING	1	67	old-alle256w3z		
1591012800437290	ran	PENDING	PENDING	1	65	old-alle256w3z		
');

DELETE FROM pawl_queues;
INSERT INTO pawl_queues (name, description, paused, max_running, rate, max_length, ttl_ns, next_start) VALUES
('default', '', 0, 0, 0.0, 0, 0, 0),
('paused', 'It''s on hold', 1, 2, 250.5, 1000, 3122064000000000000, 0),
('ticks', '', 0, 0, 0.0, 0, 0, 0);

DELETE FROM pawl_revision;
INSERT INTO pawl_revision (revision) VALUES
(3);

DELETE FROM pawl_schedules;
INSERT INTO pawl_schedules (name, spec, paused, next_at, last_at, last_job) VALUES
('suspended', '{"every":5400000000000,"missed":"all","overlap":"queue","job":{"type":"errand","data":"{}","order_key":"schedule suspended","origin":{"schedule":"suspended"}}}', 1, 0, 0, ''),
('yearly', '{"cron":"30 6 1 1 *","zone":"Europe/Berlin","missed":"latest","overlap":"skip","job":{"type":"errand","data":"{\"Text\":\"it''s \\\"q\\\" ? $1 \\\\u0000 \\\\ \\t\u003cé😀\u003e\\nline two\"}","queue":"ticks","priority":3,"origin":{"labels":{"case":"tick"},"schedule":"yearly"}}}', 0, 1609479000000000, 1591012800077116, '01a2ade7-142d-73fc-8a32-3cf70e4ba2c8');

DELETE FROM pawl_tags;
INSERT INTO pawl_tags (tag, job_id) VALUES
('label case=awaiting', '01a2ade7-1470-74c1-aef0-c807c2c0949e'),
('label case=backing off', '01a2ade7-1461-73b1-aa18-2a0ceead6507'),
('label case=canceled', '01a2ade7-1441-741d-91ca-e3b0d6ee767c'),
('label case=canceling', '01a2ade7-146d-73ea-a431-5d1c130caca3'),
('label case=cleaning up', '01a2ade7-1465-7366-8ac9-bc09f085fd1e'),
('label case=dead', '01a2ade7-1445-7454-99b1-fe060fb96f11'),
('label case=delayed', '01a2ade7-1459-73da-bac5-55e2fecc28e7'),
('label case=discarded', '01a2ade7-1449-743f-8641-766158702c40'),
('label case=expired', '01a2ade7-144d-7345-a996-63c85cd3b1be'),
('label case=expiring', '01a2ade7-1455-735f-b2a1-39036e0e1306'),
('label case=export to announce', '01a2ade7-14a2-7627-be5d-9435e3b3f3d2'),
('label case=export to load', '01a2ade7-149d-73e3-8625-db6e66b08b85'),
('label case=export to upload', '01a2ade7-14a0-795e-8806-c66e82100f89'),
('label case=exported', '01a2ade7-1499-7410-b19c-89dafde37039'),
('label case=finished', '01a2ade7-1438-71ad-8f06-8b6e5d9d5ba2'),
('label case=first in line', '01a2ade7-148d-7404-8d94-5ffaa4631b9f'),
('label case=given up', '01a2ade7-1475-7386-b61e-22d30ce97b4b'),
('label case=long history', '01a2ade7-143d-7457-87ad-b942caf0d0dd'),
('label case=not due', '01a2ade7-145b-75f1-bd90-e603128155ad'),
('label case=parent''s child 1', '01a2ade7-14d2-73b9-8536-46e67c955ac7'),
('label case=parent''s child 2', '01a2ade7-14d2-73cd-84fe-0c58bc738f91'),
('label case=parent''s child 3', '01a2ade7-14d2-73d5-92ce-7e71a30715d5'),
('label case=parent', '01a2ade7-1484-7b9c-b4f0-b08f2643cbd9'),
('label case=quitter''s child 1', '01a2ade7-14d2-7450-8b2c-c42003ccf4c1'),
('label case=quitter''s child 2', '01a2ade7-14d2-7459-8de3-1910328a53dc'),
('label case=quitter''s child 3', '01a2ade7-14d2-7461-a802-c58e5f7d2c77'),
('label case=quitter', '01a2ade7-1489-73a5-8f79-2294dd919a3f'),
('label case=ready', '01a2ade7-1451-7345-94ae-2f19f82fe77f'),
('label case=running', '01a2ade7-1469-73b8-920d-cd03ba044028'),
('label case=second in line', '01a2ade7-1491-7399-9c8c-2537d66dfe4e'),
('label case=signalled early', '01a2ade7-147d-73b4-9710-c77a7f629c88'),
('label case=signalled', '01a2ade7-1479-73a2-b6eb-7ac14e192c8b'),
('label case=snoozing', '01a2ade7-1462-7592-a66c-1bf13c2ab2a8'),
('label case=third in line', '01a2ade7-1495-73e9-9321-433b8910fa05'),
('label case=tick', '01a2ade7-142d-73fc-8a32-3cf70e4ba2c8'),
('label report=numbers', '01a2ade7-1499-7410-b19c-89dafde37039'),
('label report=numbers', '01a2ade7-149d-73e3-8625-db6e66b08b85'),
('label report=numbers', '01a2ade7-14a0-795e-8806-c66e82100f89'),
('label report=numbers', '01a2ade7-14a2-7627-be5d-9435e3b3f3d2'),
('label tenant=o''brien & sons é', '01a2ade7-1438-71ad-8f06-8b6e5d9d5ba2'),
('order account-1', '01a2ade7-148d-7404-8d94-5ffaa4631b9f'),
('order account-1', '01a2ade7-1491-7399-9c8c-2537d66dfe4e'),
('order account-1', '01a2ade7-1495-73e9-9321-433b8910fa05'),
('parent 01a2ade7-1484-7b9c-b4f0-b08f2643cbd9', '01a2ade7-14d2-73b9-8536-46e67c955ac7'),
('parent 01a2ade7-1484-7b9c-b4f0-b08f2643cbd9', '01a2ade7-14d2-73cd-84fe-0c58bc738f91'),
('parent 01a2ade7-1484-7b9c-b4f0-b08f2643cbd9', '01a2ade7-14d2-73d5-92ce-7e71a30715d5'),
('parent 01a2ade7-1489-73a5-8f79-2294dd919a3f', '01a2ade7-14d2-7450-8b2c-c42003ccf4c1'),
('parent 01a2ade7-1489-73a5-8f79-2294dd919a3f', '01a2ade7-14d2-7459-8de3-1910328a53dc'),
('parent 01a2ade7-1489-73a5-8f79-2294dd919a3f', '01a2ade7-14d2-7461-a802-c58e5f7d2c77'),
('schedule yearly', '01a2ade7-142d-73fc-8a32-3cf70e4ba2c8'),
('unique once', '01a2ade7-1438-71ad-8f06-8b6e5d9d5ba2'),
('unique order-7', '01a2ade7-1470-74c1-aef0-c807c2c0949e');

DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence (name, seq) VALUES
('pawl_chores', 9),
('pawl_jobs', 35);

