DELETE FROM pawl_activity;
INSERT INTO pawl_activity (minute, steps, failures, finished, dead, canceled) VALUES
(1591012800000000, 94, 9, 5, 5, 1);

DELETE FROM pawl_children;
INSERT INTO pawl_children (parent_id, round, job_id, ending, error) VALUES
('01a2add0-5272-76a8-8a92-27fa45c7bfad', 0, '01a2add0-52e8-7053-9aea-e342983cf587', 'FINISHED', ''),
('01a2add0-5272-76a8-8a92-27fa45c7bfad', 0, '01a2add0-52e8-7070-a5bb-cb4adcf63d5e', 'FAILED', 'fatal'),
('01a2add0-5272-76a8-8a92-27fa45c7bfad', 0, '01a2add0-52e8-707a-b4ee-929b64213d05', '', ''),
('01a2add0-5279-7d1b-955c-543bd9e2ce7e', 0, '01a2add0-52e8-7184-835b-82f4736ecbd5', 'FINISHED', ''),
('01a2add0-5279-7d1b-955c-543bd9e2ce7e', 0, '01a2add0-52e8-7190-a937-93a5de291ddd', 'FAILED', 'fatal'),
('01a2add0-5279-7d1b-955c-543bd9e2ce7e', 0, '01a2add0-52e8-719a-8ac6-0f76fc39c63c', '', '');

DELETE FROM pawl_chores;
INSERT INTO pawl_chores (id, kind, subject) VALUES
(8, 'cancel', '01a2add0-52e8-7190-a937-93a5de291ddd'),
(9, 'cancel', '01a2add0-52e8-719a-8ac6-0f76fc39c63c');

DELETE FROM pawl_ended;
INSERT INTO pawl_ended (id, seq, created_at, updated_at, kept_at, version, mail, priority, type, queue, status, mark, home, order_key, origin, walk, inbox, history, data) VALUES
('01a2add0-520a-7dee-9e9b-5f56cae1788e', 1, 1591012800586915, 1591012800796718, 1591012800796718, 3, 0, 3, 'errand', 'ticks', 'FINISHED', '', '', '', '{"labels":{"case":"tick"},"schedule":"yearly"}', '{"last":"WORKING","visit":1,"start_at":1591012800586755}', '[]', '1591012800783750	ran	PENDING	WORKING	1	46	old-4ibxms5b6b		
1591012800796718	ran	WORKING	FINISHED	1	71	old-4ibxms5b6b		
', '{"Text":"it''s \"q\" ? $1 \\u0000 \\ \t<é😀>\nline two","Trail":"began worked#1"}'),
('01a2add0-5212-7eab-8b5f-439eaab0720a', 2, 1591012800594961, 1591012800858854, 1591012800858854, 3, 0, -7, 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"finished","tenant":"o''brien \u0026 sons é"},"unique":"once","unique_for":3122064000000000000}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800820321	ran	PENDING	WORKING	1	17	old-4ibxms5b6b		
1591012800858854	ran	WORKING	FINISHED	1	22	old-4ibxms5b6b		
', '{"Text":"it''s \"q\" ? $1 \\u0000 \\ \t<é😀>\nline two\u0000","Number":9007199254740993,"Trail":"began worked#1"}'),
('01a2add0-521a-733a-a371-0df2fb094125', 4, 1591012800602210, 1591012801488020, 1591012801488020, 3, 0, 0, 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"canceled"}}', '{"last":"NAPPING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800807864	ran	PENDING	NAPPING	1	6	old-4ibxms5b6b		
1591012801488020	canceled	NAPPING	CANCELED	0	0	old-4ibxms5b6b	on-call	
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2add0-5220-7464-81b2-b01aead55b3f', 5, 1591012800608287, 1591012800853831, 1591012800853831, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"dead"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800807877	ran	PENDING	WORKING	1	4	old-4ibxms5b6b		
1591012800853831	failed	WORKING	FAILED	1	7	old-4ibxms5b6b		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2add0-5226-7692-8be0-c2c54948ecc5', 6, 1591012800614429, 1591012800853864, 1591012800853864, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"discarded"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800807889	ran	PENDING	WORKING	1	3	old-4ibxms5b6b		
1591012800853864	failed	WORKING	FAILED	1	12	old-4ibxms5b6b		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2add0-5229-7423-b4aa-09ec00fa2264', 7, 1591012800617270, 1591012800759187, 1591012800759187, 1, 0, 0, 'errand', 'paused', 'FAILED', 'expired', '', '', '{"labels":{"case":"expired"},"ttl":1000000}', '{"last":"PENDING","error":"the job did not start within its TTL of 1ms","reason":"expired","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800759187	expired	PENDING	FAILED	0	0	old-4ibxms5b6b		"the job did not start within its TTL of 1ms"
', '{}'),
('01a2add0-5279-7d1b-955c-543bd9e2ce7e', 22, 1591012800697857, 1591012803876625, 1591012803876625, 3, 0, 0, 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"quitter"}}', '{"last":"JOINING","visit":1,"round":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800808114	ran	PENDING	JOINING	1	23	old-4ibxms5b6b		
1591012803876625	canceled	JOINING	CANCELED	0	0	client-s4rq2nxjx2	on-call	
', '{"Route":"JOINING","Trail":"began"}'),
('01a2add0-5296-7527-9f52-9b26f4f6774e', 26, 1591012800726338, 1591012800973732, 1591012800973732, 8, 0, 0, 'export', 'default', 'FINISHED', '', 'old-4ibxms5b6b', '', '{"labels":{"case":"exported","report":"numbers"}}', '{"last":"NOTIFIED","visit":3,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800811109	ran	PENDING	LOADED	1	2972	old-4ibxms5b6b		
1591012800893304	ran	LOADED	UPLOADED	1	34730	old-4ibxms5b6b		
1591012800955987	ran	UPLOADED	NOTIFIED	1	37464	old-4ibxms5b6b		
1591012800973732	ran	NOTIFIED	FINISHED	1	154	old-4ibxms5b6b		
', '{"report":"numbers","params":{"trouble":"none"},"file":{"name":"none.jsonl","location":"files/none.jsonl","media_type":"application/jsonl","rows":1,"bytes":33,"sha256":"67497364c7e99977bcfd03fb14a1cf4287fe99c1f89fa4b2ef7504fa20abf3a6"},"work":{"job":"01a2add0-5296-7527-9f52-9b26f4f6774e","spool":"V44Q2VGEACOKZBELSQLT6OHAZH","notices":{"round":"01a2add0-5296-7527-9f52-9b26f4f6774e-2","began":"2026-12-25T15:27:20.924611802Z","delivered":["steady","troubled"]}}}'),
('01a2add0-52e8-7053-9aea-e342983cf587', 30, 1591012800808021, 1591012800874677, 1591012800874677, 3, 0, 0, 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"parent''s child 1"},"parent":"01a2add0-5272-76a8-8a92-27fa45c7bfad"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800847939	ran	PENDING	WORKING	1	49	old-4ibxms5b6b		
1591012800874677	ran	WORKING	FINISHED	1	60	old-4ibxms5b6b		
', '{"Trail":"began worked#1"}'),
('01a2add0-52e8-7070-a5bb-cb4adcf63d5e', 31, 1591012800808021, 1591012800874723, 1591012800874723, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"parent''s child 2"},"parent":"01a2add0-5272-76a8-8a92-27fa45c7bfad"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800847974	ran	PENDING	WORKING	1	10	old-4ibxms5b6b		
1591012800874723	failed	WORKING	FAILED	1	4	old-4ibxms5b6b		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2add0-52e8-7184-835b-82f4736ecbd5', 33, 1591012800808105, 1591012800874743, 1591012800874743, 3, 0, 0, 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"quitter''s child 1"},"parent":"01a2add0-5279-7d1b-955c-543bd9e2ce7e"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800848000	ran	PENDING	WORKING	1	2	old-4ibxms5b6b		
1591012800874743	ran	WORKING	FINISHED	1	4	old-4ibxms5b6b		
', '{"Trail":"began worked#1"}'),
('01a2add0-52e8-7190-a937-93a5de291ddd', 34, 1591012800808105, 1591012800874755, 1591012800874755, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"quitter''s child 2"},"parent":"01a2add0-5279-7d1b-955c-543bd9e2ce7e"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800848010	ran	PENDING	WORKING	1	3	old-4ibxms5b6b		
1591012800874755	failed	WORKING	FAILED	1	2	old-4ibxms5b6b		"fatal"
', '{"Trouble":"fatal","Trail":"began"}');

DELETE FROM pawl_graphs;
INSERT INTO pawl_graphs (hash, type, spec, revision) VALUES
('10c8269368a1678e', 'errand', '{"name":"errand","table":{"AWAITING":{"on":{"go":"WORKING"},"on_cancel":"UNDOING"},"COUNTING":{"runs":true,"next":"FINISHED"},"FRAGILE":{"runs":true,"next":"FINISHED","on_failure":"UNDOING"},"JOINING":{"next":"COUNTING","join":true},"NAPPING":{"next":"WORKING","after":3600000000000},"PENDING":{"runs":true,"next":"WORKING","branches":["PENDING","FRAGILE","AWAITING","NAPPING","JOINING"]},"UNDOING":{"runs":true,"next":"FAILED"},"WORKING":{"runs":true,"next":"FINISHED"}}}', 2),
('4c378b2353806ad5', 'export', '{"name":"export","table":{"CANCELING":{"runs":true,"next":"CANCELED"},"FAILING":{"runs":true,"next":"FAILED"},"LOADED":{"runs":true,"next":"UPLOADED","branches":["PENDING"],"on_failure":"FAILING","on_cancel":"CANCELING"},"NOTIFIED":{"runs":true,"next":"FINISHED"},"PENDING":{"runs":true,"next":"LOADED","on_failure":"FAILING","on_cancel":"CANCELING"},"UPLOADED":{"runs":true,"next":"NOTIFIED","on_cancel":"CANCELING"}},"retry_from":"PENDING","sticky":true}', 2);

DELETE FROM pawl_jobs;
INSERT INTO pawl_jobs (id, seq, created_at, updated_at, ready_at, wake_at, version, mail, priority, type, queue, status, phase, mark, owner, home, order_key, origin, walk, inbox, history, data) VALUES
('01a2add0-5214-7784-acdc-ba418fb5e49e', 3, 1591012800596493, 1591012801397347, 1591012800596493, 1591016401397347, 62, 0, 0, 'errand', 'default', 'NAPPING', 'waiting', '', '', '', '', '{"labels":{"case":"long history"}}', '{"last":"PENDING","visit":61,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"},"pages":2}', '[]', '1591012801299729	ran	PENDING	PENDING	1	73	old-4ibxms5b6b		
1591012801304638	ran	PENDING	PENDING	1	69	old-4ibxms5b6b		
1591012801310072	ran	PENDING	PENDING	1	64	old-4ibxms5b6b		
1591012801318802	ran	PENDING	PENDING	1	48	old-4ibxms5b6b		
1591012801321382	ran	PENDING	PENDING	1	52	old-4ibxms5b6b		
1591012801333497	ran	PENDING	PENDING	1	65	old-4ibxms5b6b		
1591012801337465	ran	PENDING	PENDING	1	60	old-4ibxms5b6b		
1591012801349793	ran	PENDING	PENDING	1	62	old-4ibxms5b6b		
1591012801353385	ran	PENDING	PENDING	1	59	old-4ibxms5b6b		
1591012801354820	ran	PENDING	PENDING	1	58	old-4ibxms5b6b		
1591012801356474	ran	PENDING	PENDING	1	50	old-4ibxms5b6b		
1591012801358311	ran	PENDING	PENDING	1	50	old-4ibxms5b6b		
1591012801361619	ran	PENDING	PENDING	1	51	old-4ibxms5b6b		
1591012801365950	ran	PENDING	PENDING	1	55	old-4ibxms5b6b		
1591012801374827	ran	PENDING	PENDING	1	61	old-4ibxms5b6b		
1591012801377238	ran	PENDING	PENDING	1	63	old-4ibxms5b6b		
1591012801381592	ran	PENDING	PENDING	1	55	old-4ibxms5b6b		
1591012801385728	ran	PENDING	PENDING	1	73	old-4ibxms5b6b		
1591012801397347	ran	PENDING	NAPPING	1	62	old-4ibxms5b6b		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2add0-522f-70f7-8a21-1d976c91c5a2', 8, 1591012800623063, 1591012800623063, 1591012800623063, 4713076800623063, 0, 0, 5, 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"ready"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2add0-5233-7a67-b778-ece7cda2aa3a', 9, 1591012800627680, 1591012800627680, 1591012800627680, 1591016400627680, 0, 0, 0, 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"expiring"},"ttl":3600000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2add0-5239-7287-b888-751baae9aa36', 10, 1591012800633164, 1591012800633164, 0, 1591016400633164, 0, 0, 0, 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"delayed"}}', '{"start_at":1591016400633164,"fresh":true}', '[]', '', '{}'),
('01a2add0-523b-7a74-88c7-90b863ac944a', 11, 1591012800635685, 1591012800635685, 0, 4713076800635685, 0, 0, 0, 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"not due"}}', '{"start_at":4713076800635685,"fresh":true}', '[]', '', '{}'),
('01a2add0-523e-7529-af5f-e0b544fbe902', 12, 1591012800638339, 1591012800853894, 1591012800638339, 1591016400853894, 3, 0, 0, 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"backing off"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"it''s \"q\" ? $1 \\u0000 \\ \t\u003cé😀\u003e\nline two","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800807900	ran	PENDING	WORKING	1	3	old-4ibxms5b6b		
1591012800853894	failed	WORKING	FAILED	1	3	old-4ibxms5b6b		"it''s \"q\" ? $1 \\u0000 \\ \t<é😀>\nline two"
', '{"Trouble":"error","Trail":"began"}'),
('01a2add0-5242-7beb-812b-5a1679648cf6', 13, 1591012800642780, 1591012800853916, 1591012800642780, 1591016400853916, 3, 0, 0, 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"snoozing"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800807910	ran	PENDING	WORKING	1	3	old-4ibxms5b6b		
1591012800853916	snoozed	WORKING	WORKING	1	7	old-4ibxms5b6b		"1h0m0s"
', '{"Trouble":"snooze","Trail":"began"}'),
('01a2add0-5244-7a3e-bd1a-bf8db4aef3ab', 14, 1591012800644670, 1591012800890679, 1591012800644670, 1591016400890679, 4, 0, 0, 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"cleaning up"}}', '{"last":"UNDOING","visit":2,"failures":1,"error":"cannot undo yet","cleanup":{"from":"FRAGILE","error":"fatal","reason":"permanent"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800807921	ran	PENDING	FRAGILE	1	4	old-4ibxms5b6b		
1591012800853940	failed	FRAGILE	FAILED	1	5	old-4ibxms5b6b		"fatal"
1591012800853940	clean-up	FAILED	UNDOING	0	0	old-4ibxms5b6b		
1591012800890679	failed	UNDOING	FAILED	1	6	old-4ibxms5b6b		"cannot undo yet"
', '{"Route":"FRAGILE","Trouble":"fatal","Trail":"began"}'),
('01a2add0-5249-7088-a643-16fa1c9173a2', 15, 1591012800649033, 1591012801112111, 1591012800649033, 0, 4, 0, 0, 'errand', 'default', 'WORKING', 'running', '', 'old-4ibxms5b6b', '', '', '{"labels":{"case":"running"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800807930	ran	PENDING	WORKING	1	3	old-4ibxms5b6b		
', '{"Trouble":"hang","Text":"01a2add0-5249-7088-a643-16fa1c9173a2-1","Trail":"began checkpoint"}'),
('01a2add0-524c-765e-96f4-9c4b15b02f21', 16, 1591012800652417, 1591012801112099, 1591012800652417, 0, 4, 1, 0, 'errand', 'default', 'WORKING', 'running', '', 'old-4ibxms5b6b', '', '', '{"labels":{"case":"canceling"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[{"cancel":true,"actor":"on-call"}]', '1591012800807948	ran	PENDING	WORKING	1	2	old-4ibxms5b6b		
', '{"Trouble":"hang","Text":"01a2add0-524c-765e-96f4-9c4b15b02f21-1","Trail":"began checkpoint"}'),
('01a2add0-5259-741b-9385-43d98512401d', 17, 1591012800665267, 1591012800807957, 1591012800665267, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"awaiting"},"unique":"order-7"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800807957	ran	PENDING	AWAITING	1	3	old-4ibxms5b6b		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2add0-525b-7d19-90a7-768737f91486', 18, 1591012800667857, 1591012800807970, 1591012800667857, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"given up"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800807970	ran	PENDING	AWAITING	1	3	old-4ibxms5b6b		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2add0-5267-7406-96e9-6dd8a6b05ee6', 19, 1591012800679262, 1591012801541663, 1591012801511113, 1591016401541663, 5, 0, 0, 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled"}}', '{"last":"AWAITING","visit":2,"signal":{"signal":"go","payload":"9007199254740993","actor":"bank"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800807987	ran	PENDING	AWAITING	1	4	old-4ibxms5b6b		
1591012801511113	signaled	AWAITING	WORKING	0	0	old-4ibxms5b6b	bank	"go"
1591012801541663	snoozed	WORKING	WORKING	1	58	old-4ibxms5b6b		"1h0m0s"
', '{"Route":"AWAITING","Trouble":"snooze","Trail":"began"}'),
('01a2add0-526d-7456-99af-e285fd4fa312', 20, 1591012800685283, 1591012801518649, 0, 1591016400685283, 1, 0, 0, 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled early"}}', '{"start_at":1591016400685283,"fresh":true}', '[{"signal":"go","payload":"9007199254740993","actor":"bank"}]', '', '{"Route":"AWAITING"}'),
('01a2add0-5272-76a8-8a92-27fa45c7bfad', 21, 1591012800690435, 1591012800808041, 1591012800690435, 0, 2, 0, 0, 'errand', 'default', 'JOINING', 'waiting', '', '', '', '', '{"labels":{"case":"parent"}}', '{"last":"PENDING","visit":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800808041	ran	PENDING	JOINING	1	21	old-4ibxms5b6b		
', '{"Route":"JOINING","Trail":"began"}'),
('01a2add0-527d-74e4-9dba-22f0cf1b32a3', 23, 1591012800701319, 1591012800820291, 1591012800782423, 1591016400820291, 3, 0, 0, 'errand', 'default', 'NAPPING', 'waiting', '', '', '', 'account-1', '{"labels":{"case":"first in line"}}', '{"last":"PENDING","visit":1,"has_turn":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800820291	ran	PENDING	NAPPING	1	28	old-4ibxms5b6b		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2add0-5280-7667-b86f-4ba8bd6e3cdb', 24, 1591012800704418, 1591012800704418, 0, 0, 0, 0, 0, 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"second in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2add0-5291-7c1d-8f39-0afee593a986', 25, 1591012800721792, 1591012800721792, 0, 0, 0, 0, 0, 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"third in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2add0-5299-73f2-bf91-6a4c71375aec', 27, 1591012800729259, 1591012800729259, 1591012800729259, 4713076800729259, 0, 0, 0, 'export', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"export to load","report":"numbers"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{"report":"numbers","params":{"trouble":"load"}}'),
('01a2add0-529b-7c68-b839-a85327494b53', 28, 1591012800731813, 1591012800893363, 1591012800731813, 1591016400893363, 4, 0, 0, 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-4ibxms5b6b', '', '{"labels":{"case":"export to upload","report":"numbers"}}', '{"last":"LOADED","visit":1,"failures":1,"error":"short write","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800812574	ran	PENDING	LOADED	1	1401	old-4ibxms5b6b		
1591012800893363	failed	LOADED	FAILED	1	34644	old-4ibxms5b6b		"short write"
', '{"report":"numbers","params":{"trouble":"upload"},"file":{"name":"upload.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"de2cb0e208638a3f4b3f1a6e99c545b905df29489fd22ca951d4ccb9b0a6f0e3"},"work":{"job":"01a2add0-529b-7c68-b839-a85327494b53","spool":"SCA535AGRV4MDXWM7GVTJTYNTL","uploading":true}}'),
('01a2add0-52a8-7853-9e1e-1b65cb95b805', 29, 1591012800744545, 1591012800928624, 1591012800744545, 1591016400928624, 7, 0, 0, 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-4ibxms5b6b', '', '{"labels":{"case":"export to announce","report":"numbers"}}', '{"last":"UPLOADED","visit":2,"failures":1,"error":"notify troubled: the receiver is away","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800820218	ran	PENDING	LOADED	1	7578	old-4ibxms5b6b		
1591012800890554	ran	LOADED	UPLOADED	1	31776	old-4ibxms5b6b		
1591012800928624	failed	UPLOADED	FAILED	1	12442	old-4ibxms5b6b		"notify troubled: the receiver is away"
', '{"report":"numbers","params":{"trouble":"notice"},"file":{"name":"notice.jsonl","location":"files/notice.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"af9e53595d730c185b278e92db287cc0cc32afdedb32490ee06174610fc89c49"},"work":{"job":"01a2add0-52a8-7853-9e1e-1b65cb95b805","spool":"IBHHUKK63HN7BGPDNDAHFS6QVV","notices":{"round":"01a2add0-52a8-7853-9e1e-1b65cb95b805-2","began":"2026-12-25T15:27:20.918291543Z","delivered":["steady"]}}}'),
('01a2add0-52e8-707a-b4ee-929b64213d05', 32, 1591012800808021, 1591012800847989, 1591012800808021, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"parent''s child 3"},"parent":"01a2add0-5272-76a8-8a92-27fa45c7bfad"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800847989	ran	PENDING	AWAITING	1	7	old-4ibxms5b6b		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2add0-52e8-719a-8ac6-0f76fc39c63c', 35, 1591012800808105, 1591012800848021, 1591012800808105, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"quitter''s child 3"},"parent":"01a2add0-5279-7d1b-955c-543bd9e2ce7e"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012800848021	ran	PENDING	AWAITING	1	3	old-4ibxms5b6b		
', '{"Route":"AWAITING","Trail":"began"}');

DELETE FROM pawl_keys;
INSERT INTO pawl_keys (name, job_id, expires_at) VALUES
('order	account-1', '01a2add0-527d-74e4-9dba-22f0cf1b32a3', 0),
('unique	errand	once', '01a2add0-5212-7eab-8b5f-439eaab0720a', 4713076800858854),
('unique	errand	order-7', '01a2add0-5259-741b-9385-43d98512401d', 0);

DELETE FROM pawl_migrations;
INSERT INTO pawl_migrations (version, oldest_reader) VALUES
(1, 1);

DELETE FROM pawl_nodes;
INSERT INTO pawl_nodes (id, about, started_at, expires_at) VALUES
('old-4ibxms5b6b', '{"host":"old-host","pid":31126,"lock":"old-lock","workers":200,"graphs":["10c8269368a1678e","4c378b2353806ad5"]}', 1591012800754959, 1591012860767557);

DELETE FROM pawl_pages;
INSERT INTO pawl_pages (job_id, number, entries) VALUES
('01a2add0-5214-7784-acdc-ba418fb5e49e', 0, '1591012800807833	ran	PENDING	PENDING	1	51	old-4ibxms5b6b		
1591012800853749	ran	PENDING	PENDING	1	69	old-4ibxms5b6b		
1591012800890630	ran	PENDING	PENDING	1	31	old-4ibxms5b6b		
1591012800918485	ran	PENDING	PENDING	1	40	old-4ibxms5b6b		
1591012800924994	ran	PENDING	PENDING	1	242	old-4ibxms5b6b		
1591012800940373	ran	PENDING	PENDING	1	57	old-4ibxms5b6b		
1591012800951979	ran	PENDING	PENDING	1	57	old-4ibxms5b6b		
1591012800965500	ran	PENDING	PENDING	1	57	old-4ibxms5b6b		
1591012800981691	ran	PENDING	PENDING	1	59	old-4ibxms5b6b		
1591012800996573	ran	PENDING	PENDING	1	62	old-4ibxms5b6b		
1591012801006250	ran	PENDING	PENDING	1	60	old-4ibxms5b6b		
1591012801018559	ran	PENDING	PENDING	1	60	old-4ibxms5b6b		
1591012801023401	ran	PENDING	PENDING	1	56	old-4ibxms5b6b		
1591012801028680	ran	PENDING	PENDING	1	57	old-4ibxms5b6b		
1591012801062009	ran	PENDING	PENDING	1	50	old-4ibxms5b6b		
1591012801071815	ran	PENDING	PENDING	1	65	old-4ibxms5b6b		
1591012801077275	ran	PENDING	PENDING	1	61	old-4ibxms5b6b		
1591012801081012	ran	PENDING	PENDING	1	63	old-4ibxms5b6b		
1591012801089327	ran	PENDING	PENDING	1	59	old-4ibxms5b6b		
1591012801090883	ran	PENDING	PENDING	1	48	old-4ibxms5b6b		
1591012801101359	ran	PENDING	PENDING	1	63	old-4ibxms5b6b		
'),
('01a2add0-5214-7784-acdc-ba418fb5e49e', 1, '1591012801119543	ran	PENDING	PENDING	1	68	old-4ibxms5b6b		
1591012801130397	ran	PENDING	PENDING	1	61	old-4ibxms5b6b		
1591012801159627	ran	PENDING	PENDING	1	62	old-4ibxms5b6b		
1591012801165371	ran	PENDING	PENDING	1	64	old-4ibxms5b6b		
1591012801181704	ran	PENDING	PENDING	1	61	old-4ibxms5b6b		
1591012801189437	ran	PENDING	PENDING	1	64	old-4ibxms5b6b		
1591012801201096	ran	PENDING	PENDING	1	89	old-4ibxms5b6b		
1591012801207222	ran	PENDING	PENDING	1	59	old-4ibxms5b6b		
1591012801222007	ran	PENDING	PENDING	1	59	old-4ibxms5b6b		
1591012801228333	ran	PENDING	PENDING	1	63	old-4ibxms5b6b		
1591012801230939	ran	PENDING	PENDING	1	53	old-4ibxms5b6b		
1591012801244755	ran	PENDING	PENDING	1	58	old-4ibxms5b6b		
1591012801251416	ran	PENDING	PENDING	1	58	old-4ibxms5b6b		
1591012801258869	ran	PENDING	PENDING	1	55	old-4ibxms5b6b		
1591012801268507	ran	PENDING	PENDING	1	62	old-4ibxms5b6b		
1591012801270630	ran	PENDING	PENDING	1	59	old-4ibxms5b6b		
1591012801275039	ran	PENDING	PENDING	1	62	old-4ibxms5b6b		
1591012801280297	ran	PENDING	PENDING	1	76	old-4ibxms5b6b		
1591012801286180	ran	PENDING	PENDING	1	64	old-4ibxms5b6b		
1591012801287698	ran	PENDING	PENDING	1	54	old-4ibxms5b6b		
1591012801289452	ran	PENDING	PENDING	1	53	old-4ibxms5b6b		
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
('yearly', '{"cron":"30 6 1 1 *","zone":"Europe/Berlin","missed":"latest","overlap":"skip","job":{"type":"errand","data":"{\"Text\":\"it''s \\\"q\\\" ? $1 \\\\u0000 \\\\ \\t\u003cé😀\u003e\\nline two\"}","queue":"ticks","priority":3,"origin":{"labels":{"case":"tick"},"schedule":"yearly"}}}', 0, 1609479000000000, 1591012800586755, '01a2add0-520a-7dee-9e9b-5f56cae1788e');

DELETE FROM pawl_tags;
INSERT INTO pawl_tags (tag, job_id) VALUES
('label case=awaiting', '01a2add0-5259-741b-9385-43d98512401d'),
('label case=backing off', '01a2add0-523e-7529-af5f-e0b544fbe902'),
('label case=canceled', '01a2add0-521a-733a-a371-0df2fb094125'),
('label case=canceling', '01a2add0-524c-765e-96f4-9c4b15b02f21'),
('label case=cleaning up', '01a2add0-5244-7a3e-bd1a-bf8db4aef3ab'),
('label case=dead', '01a2add0-5220-7464-81b2-b01aead55b3f'),
('label case=delayed', '01a2add0-5239-7287-b888-751baae9aa36'),
('label case=discarded', '01a2add0-5226-7692-8be0-c2c54948ecc5'),
('label case=expired', '01a2add0-5229-7423-b4aa-09ec00fa2264'),
('label case=expiring', '01a2add0-5233-7a67-b778-ece7cda2aa3a'),
('label case=export to announce', '01a2add0-52a8-7853-9e1e-1b65cb95b805'),
('label case=export to load', '01a2add0-5299-73f2-bf91-6a4c71375aec'),
('label case=export to upload', '01a2add0-529b-7c68-b839-a85327494b53'),
('label case=exported', '01a2add0-5296-7527-9f52-9b26f4f6774e'),
('label case=finished', '01a2add0-5212-7eab-8b5f-439eaab0720a'),
('label case=first in line', '01a2add0-527d-74e4-9dba-22f0cf1b32a3'),
('label case=given up', '01a2add0-525b-7d19-90a7-768737f91486'),
('label case=long history', '01a2add0-5214-7784-acdc-ba418fb5e49e'),
('label case=not due', '01a2add0-523b-7a74-88c7-90b863ac944a'),
('label case=parent''s child 1', '01a2add0-52e8-7053-9aea-e342983cf587'),
('label case=parent''s child 2', '01a2add0-52e8-7070-a5bb-cb4adcf63d5e'),
('label case=parent''s child 3', '01a2add0-52e8-707a-b4ee-929b64213d05'),
('label case=parent', '01a2add0-5272-76a8-8a92-27fa45c7bfad'),
('label case=quitter''s child 1', '01a2add0-52e8-7184-835b-82f4736ecbd5'),
('label case=quitter''s child 2', '01a2add0-52e8-7190-a937-93a5de291ddd'),
('label case=quitter''s child 3', '01a2add0-52e8-719a-8ac6-0f76fc39c63c'),
('label case=quitter', '01a2add0-5279-7d1b-955c-543bd9e2ce7e'),
('label case=ready', '01a2add0-522f-70f7-8a21-1d976c91c5a2'),
('label case=running', '01a2add0-5249-7088-a643-16fa1c9173a2'),
('label case=second in line', '01a2add0-5280-7667-b86f-4ba8bd6e3cdb'),
('label case=signalled early', '01a2add0-526d-7456-99af-e285fd4fa312'),
('label case=signalled', '01a2add0-5267-7406-96e9-6dd8a6b05ee6'),
('label case=snoozing', '01a2add0-5242-7beb-812b-5a1679648cf6'),
('label case=third in line', '01a2add0-5291-7c1d-8f39-0afee593a986'),
('label case=tick', '01a2add0-520a-7dee-9e9b-5f56cae1788e'),
('label report=numbers', '01a2add0-5296-7527-9f52-9b26f4f6774e'),
('label report=numbers', '01a2add0-5299-73f2-bf91-6a4c71375aec'),
('label report=numbers', '01a2add0-529b-7c68-b839-a85327494b53'),
('label report=numbers', '01a2add0-52a8-7853-9e1e-1b65cb95b805'),
('label tenant=o''brien & sons é', '01a2add0-5212-7eab-8b5f-439eaab0720a'),
('order account-1', '01a2add0-527d-74e4-9dba-22f0cf1b32a3'),
('order account-1', '01a2add0-5280-7667-b86f-4ba8bd6e3cdb'),
('order account-1', '01a2add0-5291-7c1d-8f39-0afee593a986'),
('parent 01a2add0-5272-76a8-8a92-27fa45c7bfad', '01a2add0-52e8-7053-9aea-e342983cf587'),
('parent 01a2add0-5272-76a8-8a92-27fa45c7bfad', '01a2add0-52e8-7070-a5bb-cb4adcf63d5e'),
('parent 01a2add0-5272-76a8-8a92-27fa45c7bfad', '01a2add0-52e8-707a-b4ee-929b64213d05'),
('parent 01a2add0-5279-7d1b-955c-543bd9e2ce7e', '01a2add0-52e8-7184-835b-82f4736ecbd5'),
('parent 01a2add0-5279-7d1b-955c-543bd9e2ce7e', '01a2add0-52e8-7190-a937-93a5de291ddd'),
('parent 01a2add0-5279-7d1b-955c-543bd9e2ce7e', '01a2add0-52e8-719a-8ac6-0f76fc39c63c'),
('schedule yearly', '01a2add0-520a-7dee-9e9b-5f56cae1788e'),
('unique once', '01a2add0-5212-7eab-8b5f-439eaab0720a'),
('unique order-7', '01a2add0-5259-741b-9385-43d98512401d');

DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence (name, seq) VALUES
('pawl_chores', 9),
('pawl_jobs', 35);

