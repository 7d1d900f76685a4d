DELETE FROM pawl_activity;
INSERT INTO pawl_activity (minute, steps, failures, finished, dead, canceled) VALUES
(1591012800000000, 94, 9, 5, 5, 1);

DELETE FROM pawl_children;
INSERT INTO pawl_children (parent_id, round, job_id, ending, error) VALUES
('01a2adde-bb41-740b-be51-cce6682bdc13', 0, '01a2adde-bb69-75ae-8c61-5d9c899a6525', 'FINISHED', ''),
('01a2adde-bb41-740b-be51-cce6682bdc13', 0, '01a2adde-bb69-75bd-981e-d263dc92d779', 'FAILED', 'fatal'),
('01a2adde-bb41-740b-be51-cce6682bdc13', 0, '01a2adde-bb69-75c4-af23-681ab9e100c0', '', ''),
('01a2adde-bb45-7cde-946e-634c68745aa9', 0, '01a2adde-bb69-7820-8ca6-7230937eefa6', 'FINISHED', ''),
('01a2adde-bb45-7cde-946e-634c68745aa9', 0, '01a2adde-bb69-782a-bcfc-d8f61d891648', 'FAILED', 'fatal'),
('01a2adde-bb45-7cde-946e-634c68745aa9', 0, '01a2adde-bb69-7830-b263-fe354a8feffc', '', '');

DELETE FROM pawl_chores;
INSERT INTO pawl_chores (id, kind, subject) VALUES
(8, 'cancel', '01a2adde-bb69-782a-bcfc-d8f61d891648'),
(9, 'cancel', '01a2adde-bb69-7830-b263-fe354a8feffc');

DELETE FROM pawl_ended;
INSERT INTO pawl_ended (id, seq, created_at, updated_at, kept_at, version, mail, priority, type, queue, status, mark, home, order_key, origin, walk, inbox, history, data) VALUES
('01a2adde-b8e5-7d00-a726-2377b5827c67', 1, 1591012800421853, 1591012801076387, 1591012801076387, 3, 0, 3, 'errand', 'ticks', 'FINISHED', '', '', '', '{"labels":{"case":"tick"},"schedule":"yearly"}', '{"last":"WORKING","visit":1,"start_at":1591012800421766}', '[]', '1591012801066935	ran	PENDING	WORKING	1	4	old-hgo4duyl74		
1591012801076387	ran	WORKING	FINISHED	1	6	old-hgo4duyl74		
', '{"Text":"it''s \"q\" ? $1 \\u0000 \\ \t<é😀>\nline two","Trail":"began worked#1"}'),
('01a2adde-b9c0-76b5-856f-73b484443c16', 2, 1591012800640437, 1591012801076372, 1591012801076372, 3, 0, -7, 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"finished","tenant":"o''brien \u0026 sons é"},"unique":"once","unique_for":3122064000000000000}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801066924	ran	PENDING	WORKING	1	23	old-hgo4duyl74		
1591012801076372	ran	WORKING	FINISHED	1	23	old-hgo4duyl74		
', '{"Text":"it''s \"q\" ? $1 \\u0000 \\ \t<é😀>\nline two\u0000","Number":9007199254740993,"Trail":"began worked#1"}'),
('01a2adde-ba03-76c4-bad0-da00666cf1e2', 4, 1591012800707438, 1591012802272474, 1591012802272474, 3, 0, 0, 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"canceled"}}', '{"last":"NAPPING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065290	ran	PENDING	NAPPING	1	16	old-hgo4duyl74		
1591012802272474	canceled	NAPPING	CANCELED	0	0	old-hgo4duyl74	on-call	
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2adde-ba11-73f5-afc6-ee285c80b202', 5, 1591012800721256, 1591012801072973, 1591012801072973, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"dead"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065301	ran	PENDING	WORKING	1	2	old-hgo4duyl74		
1591012801072973	failed	WORKING	FAILED	1	2	old-hgo4duyl74		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2adde-ba19-731f-aee9-2242f23619a8', 6, 1591012800729202, 1591012801072984, 1591012801072984, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"discarded"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065308	ran	PENDING	WORKING	1	1	old-hgo4duyl74		
1591012801072984	failed	WORKING	FAILED	1	1	old-hgo4duyl74		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2adde-ba27-755e-a0fc-91bcc74866cb', 7, 1591012800743349, 1591012801065600, 1591012801065600, 1, 0, 0, 'errand', 'paused', 'FAILED', 'expired', '', '', '{"labels":{"case":"expired"},"ttl":1000000}', '{"last":"PENDING","error":"the job did not start within its TTL of 1ms","reason":"expired","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065600	expired	PENDING	FAILED	0	0	old-hgo4duyl74		"the job did not start within its TTL of 1ms"
', '{}'),
('01a2adde-bb45-7cde-946e-634c68745aa9', 22, 1591012801029842, 1591012804427283, 1591012804427283, 3, 0, 0, 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"quitter"}}', '{"last":"JOINING","visit":1,"round":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065542	ran	PENDING	JOINING	1	14	old-hgo4duyl74		
1591012804427283	canceled	JOINING	CANCELED	0	0	client-ifatspqrgr	on-call	
', '{"Route":"JOINING","Trail":"began"}'),
('01a2adde-bb5c-7835-9934-7ebae53c7570', 26, 1591012801052539, 1591012801085864, 1591012801085864, 8, 0, 0, 'export', 'default', 'FINISHED', '', 'old-hgo4duyl74', '', '{"labels":{"case":"exported","report":"numbers"}}', '{"last":"NOTIFIED","visit":3,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801066352	ran	PENDING	LOADED	1	790	old-hgo4duyl74		
1591012801080646	ran	LOADED	UPLOADED	1	7007	old-hgo4duyl74		
1591012801084554	ran	UPLOADED	NOTIFIED	1	2625	old-hgo4duyl74		
1591012801085864	ran	NOTIFIED	FINISHED	1	70	old-hgo4duyl74		
', '{"report":"numbers","params":{"trouble":"none"},"file":{"name":"none.jsonl","location":"files/none.jsonl","media_type":"application/jsonl","rows":1,"bytes":33,"sha256":"67497364c7e99977bcfd03fb14a1cf4287fe99c1f89fa4b2ef7504fa20abf3a6"},"work":{"job":"01a2adde-bb5c-7835-9934-7ebae53c7570","spool":"Q7OQUEIVWMBMCQN6RKAE54W5AG","notices":{"round":"01a2adde-bb5c-7835-9934-7ebae53c7570-2","began":"2026-12-25T15:43:05.082158545Z","delivered":["steady","troubled"]}}}'),
('01a2adde-bb69-75ae-8c61-5d9c899a6525', 30, 1591012801065372, 1591012801078823, 1591012801078823, 3, 0, 0, 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"parent''s child 1"},"parent":"01a2adde-bb41-740b-be51-cce6682bdc13"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801074099	ran	PENDING	WORKING	1	11	old-hgo4duyl74		
1591012801078823	ran	WORKING	FINISHED	1	18	old-hgo4duyl74		
', '{"Trail":"began worked#1"}'),
('01a2adde-bb69-75bd-981e-d263dc92d779', 31, 1591012801065372, 1591012801078844, 1591012801078844, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"parent''s child 2"},"parent":"01a2adde-bb41-740b-be51-cce6682bdc13"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801074112	ran	PENDING	WORKING	1	3	old-hgo4duyl74		
1591012801078844	failed	WORKING	FAILED	1	5	old-hgo4duyl74		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2adde-bb69-7820-8ca6-7230937eefa6', 33, 1591012801065535, 1591012801078854, 1591012801078854, 3, 0, 0, 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"quitter''s child 1"},"parent":"01a2adde-bb45-7cde-946e-634c68745aa9"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801074126	ran	PENDING	WORKING	1	1	old-hgo4duyl74		
1591012801078854	ran	WORKING	FINISHED	1	2	old-hgo4duyl74		
', '{"Trail":"began worked#1"}'),
('01a2adde-bb69-782a-bcfc-d8f61d891648', 34, 1591012801065535, 1591012801078862, 1591012801078862, 3, 0, 0, 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"quitter''s child 2"},"parent":"01a2adde-bb45-7cde-946e-634c68745aa9"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801074157	ran	PENDING	WORKING	1	4	old-hgo4duyl74		
1591012801078862	failed	WORKING	FAILED	1	1	old-hgo4duyl74		"fatal"
', '{"Trouble":"fatal","Trail":"began"}');

DELETE FROM pawl_graphs;
INSERT INTO pawl_graphs (hash, type, spec, revision) VALUES
('10c8269368a1678e', 'errand', '{"name":"errand","table":{"AWAITING":{"on":{"go":"WORKING"},"on_cancel":"UNDOING"},"COUNTING":{"runs":true,"next":"FINISHED"},"FRAGILE":{"runs":true,"next":"FINISHED","on_failure":"UNDOING"},"JOINING":{"next":"COUNTING","join":true},"NAPPING":{"next":"WORKING","after":3600000000000},"PENDING":{"runs":true,"next":"WORKING","branches":["PENDING","FRAGILE","AWAITING","NAPPING","JOINING"]},"UNDOING":{"runs":true,"next":"FAILED"},"WORKING":{"runs":true,"next":"FINISHED"}}}', 2),
('4c378b2353806ad5', 'export', '{"name":"export","table":{"CANCELING":{"runs":true,"next":"CANCELED"},"FAILING":{"runs":true,"next":"FAILED"},"LOADED":{"runs":true,"next":"UPLOADED","branches":["PENDING"],"on_failure":"FAILING","on_cancel":"CANCELING"},"NOTIFIED":{"runs":true,"next":"FINISHED"},"PENDING":{"runs":true,"next":"LOADED","on_failure":"FAILING","on_cancel":"CANCELING"},"UPLOADED":{"runs":true,"next":"NOTIFIED","on_cancel":"CANCELING"}},"retry_from":"PENDING","sticky":true}', 2);

DELETE FROM pawl_jobs;
INSERT INTO pawl_jobs (id, seq, created_at, updated_at, ready_at, wake_at, version, mail, priority, type, queue, status, phase, mark, owner, home, order_key, origin, walk, inbox, history, data) VALUES
('01a2adde-b9e1-73ef-888e-b55c0f972f94', 3, 1591012800673255, 1591012802075320, 1591012802067588, 1591016402075320, 63, 0, 0, 'errand', 'default', 'NAPPING', 'waiting', '', '', '', '', '{"labels":{"case":"long history"}}', '{"last":"PENDING","visit":61,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"},"pages":2}', '[]', '1591012801775722	ran	PENDING	PENDING	1	44	old-hgo4duyl74		
1591012801786369	ran	PENDING	PENDING	1	46	old-hgo4duyl74		
1591012801792440	ran	PENDING	PENDING	1	39	old-hgo4duyl74		
1591012801805870	ran	PENDING	PENDING	1	40	old-hgo4duyl74		
1591012801816213	ran	PENDING	PENDING	1	36	old-hgo4duyl74		
1591012801953251	ran	PENDING	PENDING	1	40	old-hgo4duyl74		
1591012801960543	ran	PENDING	PENDING	1	41	old-hgo4duyl74		
1591012801963315	ran	PENDING	PENDING	1	52	old-hgo4duyl74		
1591012801969238	ran	PENDING	PENDING	1	36	old-hgo4duyl74		
1591012801990854	ran	PENDING	PENDING	1	39	old-hgo4duyl74		
1591012802013254	ran	PENDING	PENDING	1	41	old-hgo4duyl74		
1591012802021195	ran	PENDING	PENDING	1	45	old-hgo4duyl74		
1591012802033620	ran	PENDING	PENDING	1	54	old-hgo4duyl74		
1591012802038957	ran	PENDING	PENDING	1	42	old-hgo4duyl74		
1591012802046827	ran	PENDING	PENDING	1	52	old-hgo4duyl74		
1591012802051350	ran	PENDING	PENDING	1	37	old-hgo4duyl74		
1591012802057865	ran	PENDING	PENDING	1	38	old-hgo4duyl74		
1591012802067588	ran	PENDING	PENDING	1	29	old-hgo4duyl74		
1591012802075320	ran	PENDING	NAPPING	1	46	old-hgo4duyl74		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2adde-ba31-7636-a363-f1eda653631a', 8, 1591012800753404, 1591012800753404, 1591012800753404, 4713076800753404, 0, 0, 5, 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"ready"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2adde-ba3f-7921-8678-f5b8abde79aa', 9, 1591012800767596, 1591012800767596, 1591012800767596, 1591016400767596, 0, 0, 0, 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"expiring"},"ttl":3600000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2adde-ba49-74a9-97fe-6c1057afdecd', 10, 1591012800777301, 1591012800777301, 0, 1591016400777301, 0, 0, 0, 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"delayed"}}', '{"start_at":1591016400777301,"fresh":true}', '[]', '', '{}'),
('01a2adde-ba4f-7c33-8438-f8b8823a619d', 11, 1591012800783798, 1591012800783798, 0, 4713076800783798, 0, 0, 0, 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"not due"}}', '{"start_at":4713076800783798,"fresh":true}', '[]', '', '{}'),
('01a2adde-ba55-73ab-be24-19d19155a1f9', 12, 1591012800789234, 1591012801072998, 1591012800789234, 1591016401072998, 3, 0, 0, 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"backing off"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"it''s \"q\" ? $1 \\u0000 \\ \t\u003cé😀\u003e\nline two","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065313	ran	PENDING	WORKING	1	1	old-hgo4duyl74		
1591012801072998	failed	WORKING	FAILED	1	1	old-hgo4duyl74		"it''s \"q\" ? $1 \\u0000 \\ \t<é😀>\nline two"
', '{"Trouble":"error","Trail":"began"}'),
('01a2adde-ba5a-7eab-bc85-2283ee019254', 13, 1591012800794952, 1591012801073006, 1591012800794952, 1591016401073006, 3, 0, 0, 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"snoozing"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065319	ran	PENDING	WORKING	1	1	old-hgo4duyl74		
1591012801073006	snoozed	WORKING	WORKING	1	1	old-hgo4duyl74		"1h0m0s"
', '{"Trouble":"snooze","Trail":"began"}'),
('01a2adde-ba69-72fa-808d-17b3efd4c20e', 14, 1591012800809193, 1591012801076536, 1591012800809193, 1591016401076536, 4, 0, 0, 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"cleaning up"}}', '{"last":"UNDOING","visit":2,"failures":1,"error":"cannot undo yet","cleanup":{"from":"FRAGILE","error":"fatal","reason":"permanent"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065324	ran	PENDING	FRAGILE	1	2	old-hgo4duyl74		
1591012801073014	failed	FRAGILE	FAILED	1	2	old-hgo4duyl74		"fatal"
1591012801073014	clean-up	FAILED	UNDOING	0	0	old-hgo4duyl74		
1591012801076536	failed	UNDOING	FAILED	1	2	old-hgo4duyl74		"cannot undo yet"
', '{"Route":"FRAGILE","Trouble":"fatal","Trail":"began"}'),
('01a2adde-ba9d-746c-a4f4-9c41acc46830', 15, 1591012800861270, 1591012801329142, 1591012800861270, 0, 4, 0, 0, 'errand', 'default', 'WORKING', 'running', '', 'old-hgo4duyl74', '', '', '{"labels":{"case":"running"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065330	ran	PENDING	WORKING	1	1	old-hgo4duyl74		
', '{"Trouble":"hang","Text":"01a2adde-ba9d-746c-a4f4-9c41acc46830-1","Trail":"began checkpoint"}'),
('01a2adde-bab4-7e39-8ae2-3c83c200ca09', 16, 1591012800884927, 1591012801329373, 1591012800884927, 0, 4, 1, 0, 'errand', 'default', 'WORKING', 'running', '', 'old-hgo4duyl74', '', '', '{"labels":{"case":"canceling"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[{"cancel":true,"actor":"on-call"}]', '1591012801065338	ran	PENDING	WORKING	1	1	old-hgo4duyl74		
', '{"Trouble":"hang","Text":"01a2adde-bab4-7e39-8ae2-3c83c200ca09-1","Trail":"began checkpoint"}'),
('01a2adde-babd-751e-8ac8-b12aa5605879', 17, 1591012800893330, 1591012801065344, 1591012800893330, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"awaiting"},"unique":"order-7"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065344	ran	PENDING	AWAITING	1	1	old-hgo4duyl74		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2adde-bac6-7116-bbf5-96c96c332472', 18, 1591012800902068, 1591012801065349, 1591012800902068, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"given up"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065349	ran	PENDING	AWAITING	1	1	old-hgo4duyl74		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2adde-bacd-72c4-a29b-33304969a507', 19, 1591012800909178, 1591012802413268, 1591012802333633, 1591016402413268, 5, 0, 0, 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled"}}', '{"last":"AWAITING","visit":2,"signal":{"signal":"go","payload":"9007199254740993","actor":"bank"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065355	ran	PENDING	AWAITING	1	2	old-hgo4duyl74		
1591012802333633	signaled	AWAITING	WORKING	0	0	old-hgo4duyl74	bank	"go"
1591012802413268	snoozed	WORKING	WORKING	1	43	old-hgo4duyl74		"1h0m0s"
', '{"Route":"AWAITING","Trouble":"snooze","Trail":"began"}'),
('01a2adde-bad5-733e-bc99-7e47cf49e866', 20, 1591012800917210, 1591012802377532, 0, 1591016400917210, 1, 0, 0, 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled early"}}', '{"start_at":1591016400917210,"fresh":true}', '[{"signal":"go","payload":"9007199254740993","actor":"bank"}]', '', '{"Route":"AWAITING"}'),
('01a2adde-bb41-740b-be51-cce6682bdc13', 21, 1591012801025263, 1591012801065384, 1591012801025263, 0, 2, 0, 0, 'errand', 'default', 'JOINING', 'waiting', '', '', '', '', '{"labels":{"case":"parent"}}', '{"last":"PENDING","visit":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801065384	ran	PENDING	JOINING	1	10	old-hgo4duyl74		
', '{"Route":"JOINING","Trail":"began"}'),
('01a2adde-bb50-7f35-b326-0ebfc99fda07', 23, 1591012801040994, 1591012801076758, 1591012801071973, 1591016401076758, 3, 0, 0, 'errand', 'default', 'NAPPING', 'waiting', '', '', '', 'account-1', '{"labels":{"case":"first in line"}}', '{"last":"PENDING","visit":1,"has_turn":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801076758	ran	PENDING	NAPPING	1	10	old-hgo4duyl74		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2adde-bb5a-7945-8d12-4c342c380cb5', 24, 1591012801050606, 1591012801050606, 0, 0, 0, 0, 0, 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"second in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2adde-bb5b-7bdd-9e58-52f2705bb595', 25, 1591012801051776, 1591012801051776, 0, 0, 0, 0, 0, 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"third in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2adde-bb5d-76d5-a8c4-81c35f829a27', 27, 1591012801053449, 1591012801053449, 1591012801053449, 4713076801053449, 0, 0, 0, 'export', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"export to load","report":"numbers"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{"report":"numbers","params":{"trouble":"load"}}'),
('01a2adde-bb61-7505-a86f-2a4600b32cec', 28, 1591012801057327, 1591012801081556, 1591012801057327, 1591016401081556, 4, 0, 0, 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-hgo4duyl74', '', '{"labels":{"case":"export to upload","report":"numbers"}}', '{"last":"LOADED","visit":1,"failures":1,"error":"short write","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801067497	ran	PENDING	LOADED	1	1116	old-hgo4duyl74		
1591012801081556	failed	LOADED	FAILED	1	5152	old-hgo4duyl74		"short write"
', '{"report":"numbers","params":{"trouble":"upload"},"file":{"name":"upload.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"de2cb0e208638a3f4b3f1a6e99c545b905df29489fd22ca951d4ccb9b0a6f0e3"},"work":{"job":"01a2adde-bb61-7505-a86f-2a4600b32cec","spool":"5A6W2VFEDPLG3TIBBO6Q65QOVO","uploading":true}}'),
('01a2adde-bb62-76bd-8e39-d5c97950581f', 29, 1591012801058441, 1591012801085921, 1591012801058441, 1591016401085921, 7, 0, 0, 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-hgo4duyl74', '', '{"labels":{"case":"export to announce","report":"numbers"}}', '{"last":"UPLOADED","visit":2,"failures":1,"error":"notify troubled: the receiver is away","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801070580	ran	PENDING	LOADED	1	4100	old-hgo4duyl74		
1591012801081901	ran	LOADED	UPLOADED	1	5434	old-hgo4duyl74		
1591012801085921	failed	UPLOADED	FAILED	1	2290	old-hgo4duyl74		"notify troubled: the receiver is away"
', '{"report":"numbers","params":{"trouble":"notice"},"file":{"name":"notice.jsonl","location":"files/notice.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"af9e53595d730c185b278e92db287cc0cc32afdedb32490ee06174610fc89c49"},"work":{"job":"01a2adde-bb62-76bd-8e39-d5c97950581f","spool":"RIUWWKSJPJY3ECSZID37NCWOVA","notices":{"round":"01a2adde-bb62-76bd-8e39-d5c97950581f-2","began":"2026-12-25T15:43:05.083826802Z","delivered":["steady"]}}}'),
('01a2adde-bb69-75c4-af23-681ab9e100c0', 32, 1591012801065372, 1591012801074119, 1591012801065372, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"parent''s child 3"},"parent":"01a2adde-bb41-740b-be51-cce6682bdc13"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801074119	ran	PENDING	AWAITING	1	2	old-hgo4duyl74		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2adde-bb69-7830-b263-fe354a8feffc', 35, 1591012801065535, 1591012801074166, 1591012801065535, 0, 2, 0, 0, 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"quitter''s child 3"},"parent":"01a2adde-bb45-7cde-946e-634c68745aa9"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801074166	ran	PENDING	AWAITING	1	1	old-hgo4duyl74		
', '{"Route":"AWAITING","Trail":"began"}');

DELETE FROM pawl_keys;
INSERT INTO pawl_keys (name, job_id, expires_at) VALUES
('order	account-1', '01a2adde-bb50-7f35-b326-0ebfc99fda07', 0),
('unique	errand	once', '01a2adde-b9c0-76b5-856f-73b484443c16', 4713076801076372),
('unique	errand	order-7', '01a2adde-babd-751e-8ac8-b12aa5605879', 0);

DELETE FROM pawl_migrations;
INSERT INTO pawl_migrations (version, oldest_reader) VALUES
(1, 1);

DELETE FROM pawl_nodes;
INSERT INTO pawl_nodes (id, about, started_at, expires_at) VALUES
('old-hgo4duyl74', '{"host":"old-host","pid":24307,"lock":"old-lock","workers":200,"graphs":["10c8269368a1678e","4c378b2353806ad5"]}', 1591012801061428, 1591012861069515);

DELETE FROM pawl_pages;
INSERT INTO pawl_pages (job_id, number, entries) VALUES
('01a2adde-b9e1-73ef-888e-b55c0f972f94', 0, '1591012801065237	ran	PENDING	PENDING	1	33	old-hgo4duyl74		
1591012801072948	ran	PENDING	PENDING	1	23	old-hgo4duyl74		
1591012801076514	ran	PENDING	PENDING	1	6	old-hgo4duyl74		
1591012801081519	ran	PENDING	PENDING	1	17	old-hgo4duyl74		
1591012801083612	ran	PENDING	PENDING	1	14	old-hgo4duyl74		
1591012801084572	ran	PENDING	PENDING	1	7	old-hgo4duyl74		
1591012801085887	ran	PENDING	PENDING	1	9	old-hgo4duyl74		
1591012801093253	ran	PENDING	PENDING	1	40	old-hgo4duyl74		
1591012801183323	ran	PENDING	PENDING	1	45	old-hgo4duyl74		
1591012801193469	ran	PENDING	PENDING	1	40	old-hgo4duyl74		
1591012801217314	ran	PENDING	PENDING	1	56	old-hgo4duyl74		
1591012801237294	ran	PENDING	PENDING	1	46	old-hgo4duyl74		
1591012801250846	ran	PENDING	PENDING	1	41	old-hgo4duyl74		
1591012801263082	ran	PENDING	PENDING	1	39	old-hgo4duyl74		
1591012801265158	ran	PENDING	PENDING	1	34	old-hgo4duyl74		
1591012801285410	ran	PENDING	PENDING	1	41	old-hgo4duyl74		
1591012801300499	ran	PENDING	PENDING	1	52	old-hgo4duyl74		
1591012801313497	ran	PENDING	PENDING	1	51	old-hgo4duyl74		
1591012801331975	ran	PENDING	PENDING	1	42	old-hgo4duyl74		
1591012801335417	ran	PENDING	PENDING	1	36	old-hgo4duyl74		
1591012801366540	ran	PENDING	PENDING	1	26	old-hgo4duyl74		
'),
('01a2adde-b9e1-73ef-888e-b55c0f972f94', 1, '1591012801383420	ran	PENDING	PENDING	1	46	old-hgo4duyl74		
1591012801391800	ran	PENDING	PENDING	1	44	old-hgo4duyl74		
1591012801395653	ran	PENDING	PENDING	1	38	old-hgo4duyl74		
1591012801397339	ran	PENDING	PENDING	1	45	old-hgo4duyl74		
1591012801417298	ran	PENDING	PENDING	1	52	old-hgo4duyl74		
1591012801425298	ran	PENDING	PENDING	1	54	old-hgo4duyl74		
1591012801427721	ran	PENDING	PENDING	1	34	old-hgo4duyl74		
1591012801428516	ran	PENDING	PENDING	1	22	old-hgo4duyl74		
1591012801429004	ran	PENDING	PENDING	1	14	old-hgo4duyl74		
1591012801449272	ran	PENDING	PENDING	1	43	old-hgo4duyl74		
1591012801513951	ran	PENDING	PENDING	1	51	old-hgo4duyl74		
1591012801549340	ran	PENDING	PENDING	1	69	old-hgo4duyl74		
1591012801605335	ran	PENDING	PENDING	1	54	old-hgo4duyl74		
1591012801651141	ran	PENDING	PENDING	1	43	old-hgo4duyl74		
1591012801677251	ran	PENDING	PENDING	1	41	old-hgo4duyl74		
1591012801709357	ran	PENDING	PENDING	1	41	old-hgo4duyl74		
1591012801726240	ran	PENDING	PENDING	1	40	old-hgo4duyl74		
1591012801741953	ran	PENDING	PENDING	1	40	old-hgo4duyl74		
1591012801747752	ran	PENDING	PENDING	1	39	old-hgo4duyl74		
1591012801752961	ran	PENDING	PENDING	1	41	old-hgo4duyl74		
1591012801755264	ran	PENDING	PENDING	1	35	old-hgo4duyl74		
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
('yearly', '{"cron":"30 6 1 1 *","zone":"Europe/Berlin","missed":"latest","overlap":"skip","job":{"type":"errand","data":"{\"Text\":\"it''s \\\"q\\\" ? $1 \\\\u0000 \\\\ \\t\u003cé😀\u003e\\nline two\"}","queue":"ticks","priority":3,"origin":{"labels":{"case":"tick"},"schedule":"yearly"}}}', 0, 1609479000000000, 1591012800421766, '01a2adde-b8e5-7d00-a726-2377b5827c67');

DELETE FROM pawl_tags;
INSERT INTO pawl_tags (tag, job_id) VALUES
('label case=awaiting', '01a2adde-babd-751e-8ac8-b12aa5605879'),
('label case=backing off', '01a2adde-ba55-73ab-be24-19d19155a1f9'),
('label case=canceled', '01a2adde-ba03-76c4-bad0-da00666cf1e2'),
('label case=canceling', '01a2adde-bab4-7e39-8ae2-3c83c200ca09'),
('label case=cleaning up', '01a2adde-ba69-72fa-808d-17b3efd4c20e'),
('label case=dead', '01a2adde-ba11-73f5-afc6-ee285c80b202'),
('label case=delayed', '01a2adde-ba49-74a9-97fe-6c1057afdecd'),
('label case=discarded', '01a2adde-ba19-731f-aee9-2242f23619a8'),
('label case=expired', '01a2adde-ba27-755e-a0fc-91bcc74866cb'),
('label case=expiring', '01a2adde-ba3f-7921-8678-f5b8abde79aa'),
('label case=export to announce', '01a2adde-bb62-76bd-8e39-d5c97950581f'),
('label case=export to load', '01a2adde-bb5d-76d5-a8c4-81c35f829a27'),
('label case=export to upload', '01a2adde-bb61-7505-a86f-2a4600b32cec'),
('label case=exported', '01a2adde-bb5c-7835-9934-7ebae53c7570'),
('label case=finished', '01a2adde-b9c0-76b5-856f-73b484443c16'),
('label case=first in line', '01a2adde-bb50-7f35-b326-0ebfc99fda07'),
('label case=given up', '01a2adde-bac6-7116-bbf5-96c96c332472'),
('label case=long history', '01a2adde-b9e1-73ef-888e-b55c0f972f94'),
('label case=not due', '01a2adde-ba4f-7c33-8438-f8b8823a619d'),
('label case=parent''s child 1', '01a2adde-bb69-75ae-8c61-5d9c899a6525'),
('label case=parent''s child 2', '01a2adde-bb69-75bd-981e-d263dc92d779'),
('label case=parent''s child 3', '01a2adde-bb69-75c4-af23-681ab9e100c0'),
('label case=parent', '01a2adde-bb41-740b-be51-cce6682bdc13'),
('label case=quitter''s child 1', '01a2adde-bb69-7820-8ca6-7230937eefa6'),
('label case=quitter''s child 2', '01a2adde-bb69-782a-bcfc-d8f61d891648'),
('label case=quitter''s child 3', '01a2adde-bb69-7830-b263-fe354a8feffc'),
('label case=quitter', '01a2adde-bb45-7cde-946e-634c68745aa9'),
('label case=ready', '01a2adde-ba31-7636-a363-f1eda653631a'),
('label case=running', '01a2adde-ba9d-746c-a4f4-9c41acc46830'),
('label case=second in line', '01a2adde-bb5a-7945-8d12-4c342c380cb5'),
('label case=signalled early', '01a2adde-bad5-733e-bc99-7e47cf49e866'),
('label case=signalled', '01a2adde-bacd-72c4-a29b-33304969a507'),
('label case=snoozing', '01a2adde-ba5a-7eab-bc85-2283ee019254'),
('label case=third in line', '01a2adde-bb5b-7bdd-9e58-52f2705bb595'),
('label case=tick', '01a2adde-b8e5-7d00-a726-2377b5827c67'),
('label report=numbers', '01a2adde-bb5c-7835-9934-7ebae53c7570'),
('label report=numbers', '01a2adde-bb5d-76d5-a8c4-81c35f829a27'),
('label report=numbers', '01a2adde-bb61-7505-a86f-2a4600b32cec'),
('label report=numbers', '01a2adde-bb62-76bd-8e39-d5c97950581f'),
('label tenant=o''brien & sons é', '01a2adde-b9c0-76b5-856f-73b484443c16'),
('order account-1', '01a2adde-bb50-7f35-b326-0ebfc99fda07'),
('order account-1', '01a2adde-bb5a-7945-8d12-4c342c380cb5'),
('order account-1', '01a2adde-bb5b-7bdd-9e58-52f2705bb595'),
('parent 01a2adde-bb41-740b-be51-cce6682bdc13', '01a2adde-bb69-75ae-8c61-5d9c899a6525'),
('parent 01a2adde-bb41-740b-be51-cce6682bdc13', '01a2adde-bb69-75bd-981e-d263dc92d779'),
('parent 01a2adde-bb41-740b-be51-cce6682bdc13', '01a2adde-bb69-75c4-af23-681ab9e100c0'),
('parent 01a2adde-bb45-7cde-946e-634c68745aa9', '01a2adde-bb69-7820-8ca6-7230937eefa6'),
('parent 01a2adde-bb45-7cde-946e-634c68745aa9', '01a2adde-bb69-782a-bcfc-d8f61d891648'),
('parent 01a2adde-bb45-7cde-946e-634c68745aa9', '01a2adde-bb69-7830-b263-fe354a8feffc'),
('schedule yearly', '01a2adde-b8e5-7d00-a726-2377b5827c67'),
('unique once', '01a2adde-b9c0-76b5-856f-73b484443c16'),
('unique order-7', '01a2adde-babd-751e-8ac8-b12aa5605879');

DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence (name, seq) VALUES
('pawl_chores', 9),
('pawl_jobs', 35);

