DELETE FROM pawl_activity;
INSERT INTO pawl_activity (minute, steps, failures, finished, dead, canceled) OVERRIDING SYSTEM VALUE VALUES
('1591012800000000', '94', '9', '5', '5', '1');

DELETE FROM pawl_children;
INSERT INTO pawl_children (parent_id, round, job_id, ending, error) OVERRIDING SYSTEM VALUE VALUES
('01a2add0-4017-7553-8e6e-dbdca6be93de', '0', '01a2add0-4081-73a0-ab26-bf90308921b8', 'FINISHED', ''),
('01a2add0-4017-7553-8e6e-dbdca6be93de', '0', '01a2add0-4081-73d0-90eb-4fd0f5388c1e', 'FAILED', 'fatal'),
('01a2add0-4017-7553-8e6e-dbdca6be93de', '0', '01a2add0-4081-73e3-9525-9e1e151b6db9', '', ''),
('01a2add0-401a-7d86-99be-6a5349b73e46', '0', '01a2add0-4081-7747-95c6-6d986954f7b3', 'FINISHED', ''),
('01a2add0-401a-7d86-99be-6a5349b73e46', '0', '01a2add0-4081-776a-8ee0-b77f7f57205b', 'FAILED', 'fatal'),
('01a2add0-401a-7d86-99be-6a5349b73e46', '0', '01a2add0-4081-783f-aa89-843c52128472', '', '');

DELETE FROM pawl_chores;
INSERT INTO pawl_chores (id, kind, subject) OVERRIDING SYSTEM VALUE VALUES
('8', 'cancel', '01a2add0-4081-776a-8ee0-b77f7f57205b'),
('9', 'cancel', '01a2add0-4081-783f-aa89-843c52128472');

DELETE FROM pawl_ended;
INSERT INTO pawl_ended (id, seq, created_at, updated_at, kept_at, version, mail, priority, type, queue, status, mark, home, order_key, origin, walk, inbox, history, data) OVERRIDING SYSTEM VALUE VALUES
('01a2add0-3f96-7a24-ac37-1369bf23c3c0', '1', '1591012803863151', '1591012804267055', '1591012804267055', '3', '0', '3', 'errand', 'ticks', 'FINISHED', '', '', '', '{"labels":{"case":"tick"},"schedule":"yearly"}', '{"last":"WORKING","visit":1,"start_at":1591012803862517}', '[]', '1591012804117429	ran	PENDING	WORKING	1	56	old-6cch57hlqu		
1591012804267055	ran	WORKING	FINISHED	1	7	old-6cch57hlqu		
', E'{"Text":"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t<é😀>\\nline two","Trail":"began worked#1"}'),
('01a2add0-3fc5-764a-b540-ed8a2efee1b1', '2', '1591012803909897', '1591012804267039', '1591012804267039', '3', '0', '-7', 'errand', 'default', 'FINISHED', '', '', '', E'{"labels":{"case":"finished","tenant":"o''brien \\u0026 sons é"},"unique":"once","unique_for":3122064000000000000}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804110739	ran	PENDING	WORKING	1	54	old-6cch57hlqu		
1591012804267039	ran	WORKING	FINISHED	1	25	old-6cch57hlqu		
', E'{"Text":"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t<é😀>\\nline two\\u0000","Number":9007199254740993,"Trail":"began worked#1"}'),
('01a2add0-3fc8-78cf-9c69-59e9e2e0c384', '4', '1591012803913065', '1591012804510199', '1591012804510199', '3', '0', '0', 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"canceled"}}', '{"last":"NAPPING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804097373	ran	PENDING	NAPPING	1	35	old-6cch57hlqu		
1591012804510199	canceled	NAPPING	CANCELED	0	0	old-6cch57hlqu	on-call	
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2add0-3fc9-7618-afdb-71b7705d29d5', '5', '1591012803913887', '1591012804168814', '1591012804168814', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"dead"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804097402	ran	PENDING	WORKING	1	5	old-6cch57hlqu		
1591012804168814	failed	WORKING	FAILED	1	5	old-6cch57hlqu		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2add0-3fca-7125-8bad-9dd6b7fa228d', '6', '1591012803914564', '1591012804168835', '1591012804168835', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"discarded"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804097417	ran	PENDING	WORKING	1	4	old-6cch57hlqu		
1591012804168835	failed	WORKING	FAILED	1	4	old-6cch57hlqu		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2add0-3fd3-7e4f-bdec-4e1de6c70b30', '7', '1591012803924423', '1591012804090070', '1591012804090070', '1', '0', '0', 'errand', 'paused', 'FAILED', 'expired', '', '', '{"labels":{"case":"expired"},"ttl":1000000}', '{"last":"PENDING","error":"the job did not start within its TTL of 1ms","reason":"expired","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804090070	expired	PENDING	FAILED	0	0	old-6cch57hlqu		"the job did not start within its TTL of 1ms"
', '{}'),
('01a2add0-401a-7d86-99be-6a5349b73e46', '22', '1591012803995372', '1591012807603993', '1591012807603993', '3', '0', '0', 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"quitter"}}', '{"last":"JOINING","visit":1,"round":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804098040	ran	PENDING	JOINING	1	66	old-6cch57hlqu		
1591012807603993	canceled	JOINING	CANCELED	0	0	client-zkdvqwyysn	on-call	
', '{"Route":"JOINING","Trail":"began"}'),
('01a2add0-402a-78c1-84b9-b7af087eaa9f', '26', '1591012804011059', '1591012804324144', '1591012804324144', '8', '0', '0', 'export', 'default', 'FINISHED', '', 'old-6cch57hlqu', '', '{"labels":{"case":"exported","report":"numbers"}}', '{"last":"NOTIFIED","visit":3,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804219036	ran	PENDING	LOADED	1	120724	old-6cch57hlqu		
1591012804318537	ran	LOADED	UPLOADED	1	48866	old-6cch57hlqu		
1591012804323340	ran	UPLOADED	NOTIFIED	1	2490	old-6cch57hlqu		
1591012804324144	ran	NOTIFIED	FINISHED	1	157	old-6cch57hlqu		
', '{"report":"numbers","params":{"trouble":"none"},"file":{"name":"none.jsonl","location":"files/none.jsonl","media_type":"application/jsonl","rows":1,"bytes":33,"sha256":"67497364c7e99977bcfd03fb14a1cf4287fe99c1f89fa4b2ef7504fa20abf3a6"},"work":{"job":"01a2add0-402a-78c1-84b9-b7af087eaa9f","spool":"AKFRVILTX4G2QVQ5FRQCW4K2I2","notices":{"round":"01a2add0-402a-78c1-84b9-b7af087eaa9f-2","began":"2026-12-25T15:27:16.321156085Z","delivered":["steady","troubled"]}}}'),
('01a2add0-4081-73a0-ab26-bf90308921b8', '30', '1591012804097721', '1591012804201391', '1591012804201391', '3', '0', '0', 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"parent''s child 1"},"parent":"01a2add0-4017-7553-8e6e-dbdca6be93de"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804189032	ran	PENDING	WORKING	1	43	old-6cch57hlqu		
1591012804201391	ran	WORKING	FINISHED	1	35	old-6cch57hlqu		
', '{"Trail":"began worked#1"}'),
('01a2add0-4081-73d0-90eb-4fd0f5388c1e', '31', '1591012804097721', '1591012804201468', '1591012804201468', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"parent''s child 2"},"parent":"01a2add0-4017-7553-8e6e-dbdca6be93de"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804189056	ran	PENDING	WORKING	1	5	old-6cch57hlqu		
1591012804201468	failed	WORKING	FAILED	1	5	old-6cch57hlqu		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2add0-4081-7747-95c6-6d986954f7b3', '33', '1591012804097965', '1591012804310101', '1591012804310101', '3', '0', '0', 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"quitter''s child 1"},"parent":"01a2add0-401a-7d86-99be-6a5349b73e46"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804266919	ran	PENDING	WORKING	1	44	old-6cch57hlqu		
1591012804310101	ran	WORKING	FINISHED	1	18	old-6cch57hlqu		
', '{"Trail":"began worked#1"}'),
('01a2add0-4081-776a-8ee0-b77f7f57205b', '34', '1591012804097965', '1591012804310136', '1591012804310136', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"quitter''s child 2"},"parent":"01a2add0-401a-7d86-99be-6a5349b73e46"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804266946	ran	PENDING	WORKING	1	6	old-6cch57hlqu		
1591012804310136	failed	WORKING	FAILED	1	4	old-6cch57hlqu		"fatal"
', '{"Trouble":"fatal","Trail":"began"}');

DELETE FROM pawl_graphs;
INSERT INTO pawl_graphs (hash, type, spec, revision) OVERRIDING SYSTEM VALUE VALUES
('10c8269368a1678e', 'errand', '{"name":"errand","table":{"AWAITING":{"on":{"go":"WORKING"},"on_cancel":"UNDOING"},"COUNTING":{"runs":true,"next":"FINISHED"},"FRAGILE":{"runs":true,"next":"FINISHED","on_failure":"UNDOING"},"JOINING":{"next":"COUNTING","join":true},"NAPPING":{"next":"WORKING","after":3600000000000},"PENDING":{"runs":true,"next":"WORKING","branches":["PENDING","FRAGILE","AWAITING","NAPPING","JOINING"]},"UNDOING":{"runs":true,"next":"FAILED"},"WORKING":{"runs":true,"next":"FINISHED"}}}', '2'),
('4c378b2353806ad5', 'export', '{"name":"export","table":{"CANCELING":{"runs":true,"next":"CANCELED"},"FAILING":{"runs":true,"next":"FAILED"},"LOADED":{"runs":true,"next":"UPLOADED","branches":["PENDING"],"on_failure":"FAILING","on_cancel":"CANCELING"},"NOTIFIED":{"runs":true,"next":"FINISHED"},"PENDING":{"runs":true,"next":"LOADED","on_failure":"FAILING","on_cancel":"CANCELING"},"UPLOADED":{"runs":true,"next":"NOTIFIED","on_cancel":"CANCELING"}},"retry_from":"PENDING","sticky":true}', '2');

DELETE FROM pawl_jobs;
INSERT INTO pawl_jobs (id, seq, created_at, updated_at, ready_at, wake_at, version, mail, priority, type, queue, status, phase, mark, owner, home, order_key, origin, walk, inbox, history, data) OVERRIDING SYSTEM VALUE VALUES
('01a2add0-3fc7-7799-a86b-d319cdecf6ef', '3', '1591012803911984', '1591012804476685', '1591012803911984', '1591016404476685', '62', '0', '0', 'errand', 'default', 'NAPPING', 'waiting', '', '', '', '', '{"labels":{"case":"long history"}}', '{"last":"PENDING","visit":61,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"},"pages":2}', '[]', '1591012804416086	ran	PENDING	PENDING	1	69	old-6cch57hlqu		
1591012804420296	ran	PENDING	PENDING	1	67	old-6cch57hlqu		
1591012804423570	ran	PENDING	PENDING	1	87	old-6cch57hlqu		
1591012804425389	ran	PENDING	PENDING	1	59	old-6cch57hlqu		
1591012804432191	ran	PENDING	PENDING	1	63	old-6cch57hlqu		
1591012804438767	ran	PENDING	PENDING	1	75	old-6cch57hlqu		
1591012804440076	ran	PENDING	PENDING	1	48	old-6cch57hlqu		
1591012804441667	ran	PENDING	PENDING	1	61	old-6cch57hlqu		
1591012804454020	ran	PENDING	PENDING	1	66	old-6cch57hlqu		
1591012804455819	ran	PENDING	PENDING	1	59	old-6cch57hlqu		
1591012804456675	ran	PENDING	PENDING	1	39	old-6cch57hlqu		
1591012804461256	ran	PENDING	PENDING	1	61	old-6cch57hlqu		
1591012804464919	ran	PENDING	PENDING	1	60	old-6cch57hlqu		
1591012804465729	ran	PENDING	PENDING	1	41	old-6cch57hlqu		
1591012804469118	ran	PENDING	PENDING	1	46	old-6cch57hlqu		
1591012804474583	ran	PENDING	PENDING	1	78	old-6cch57hlqu		
1591012804475433	ran	PENDING	PENDING	1	36	old-6cch57hlqu		
1591012804476088	ran	PENDING	PENDING	1	35	old-6cch57hlqu		
1591012804476685	ran	PENDING	NAPPING	1	37	old-6cch57hlqu		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2add0-3fdb-7db8-8166-ec61a14b87ca', '8', '1591012803932380', '1591012803932380', '1591012803932380', '4713076803932380', '0', '0', '5', 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"ready"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2add0-3fe4-762b-8d96-77950d3a972a', '9', '1591012803940889', '1591012803940889', '1591012803940889', '1591016403940889', '0', '0', '0', 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"expiring"},"ttl":3600000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2add0-3ff1-785d-bae1-8d21cc95f91a', '10', '1591012803954031', '1591012803954031', '0', '1591016403954031', '0', '0', '0', 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"delayed"}}', '{"start_at":1591016403954031,"fresh":true}', '[]', '', '{}'),
('01a2add0-3fff-747a-92d8-c9fa3e71a64b', '11', '1591012803967777', '1591012803967777', '0', '4713076803967777', '0', '0', '0', 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"not due"}}', '{"start_at":4713076803967777,"fresh":true}', '[]', '', '{}'),
('01a2add0-4001-7947-b783-4e39bf931dd0', '12', '1591012803970094', '1591012804168852', '1591012803970094', '1591016404168852', '3', '0', '0', 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"backing off"}}', E'{"last":"WORKING","visit":1,"failures":1,"error":"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t\\u003cé😀\\u003e\\nline two","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', E'1591012804097453	ran	PENDING	WORKING	1	7	old-6cch57hlqu		
1591012804168852	failed	WORKING	FAILED	1	3	old-6cch57hlqu		"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t<é😀>\\nline two"
', '{"Trouble":"error","Trail":"began"}'),
('01a2add0-4002-7b64-948d-7e219b70b31e', '13', '1591012803971234', '1591012804168869', '1591012803971234', '1591016404168869', '3', '0', '0', 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"snoozing"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804097501	ran	PENDING	WORKING	1	14	old-6cch57hlqu		
1591012804168869	snoozed	WORKING	WORKING	1	3	old-6cch57hlqu		"1h0m0s"
', '{"Trouble":"snooze","Trail":"began"}'),
('01a2add0-4004-7a4c-ba58-bc2a6dd84e34', '14', '1591012803973161', '1591012804196520', '1591012803973161', '1591016404196520', '4', '0', '0', 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"cleaning up"}}', '{"last":"UNDOING","visit":2,"failures":1,"error":"cannot undo yet","cleanup":{"from":"FRAGILE","error":"fatal","reason":"permanent"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804097572	ran	PENDING	FRAGILE	1	8	old-6cch57hlqu		
1591012804168890	failed	FRAGILE	FAILED	1	4	old-6cch57hlqu		"fatal"
1591012804168890	clean-up	FAILED	UNDOING	0	0	old-6cch57hlqu		
1591012804196520	failed	UNDOING	FAILED	1	9	old-6cch57hlqu		"cannot undo yet"
', '{"Route":"FRAGILE","Trouble":"fatal","Trail":"began"}'),
('01a2add0-4005-7c6f-8ca7-3bae6603a5cd', '15', '1591012803974302', '1591012804420533', '1591012803974302', '0', '4', '0', '0', 'errand', 'default', 'WORKING', 'running', '', 'old-6cch57hlqu', '', '', '{"labels":{"case":"running"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804097592	ran	PENDING	WORKING	1	5	old-6cch57hlqu		
', '{"Trouble":"hang","Text":"01a2add0-4005-7c6f-8ca7-3bae6603a5cd-1","Trail":"began checkpoint"}'),
('01a2add0-4007-7dd0-bfc0-749a0f535e3e', '16', '1591012803976389', '1591012804420470', '1591012803976389', '0', '4', '1', '0', 'errand', 'default', 'WORKING', 'running', '', 'old-6cch57hlqu', '', '', '{"labels":{"case":"canceling"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[{"cancel":true,"actor":"on-call"}]', '1591012804097605	ran	PENDING	WORKING	1	4	old-6cch57hlqu		
', '{"Trouble":"hang","Text":"01a2add0-4007-7dd0-bfc0-749a0f535e3e-1","Trail":"began checkpoint"}'),
('01a2add0-400b-7620-a76a-86af86f22b18', '17', '1591012803979886', '1591012804097621', '1591012803979886', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"awaiting"},"unique":"order-7"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804097621	ran	PENDING	AWAITING	1	6	old-6cch57hlqu		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2add0-4010-7b17-bd4b-843b4372ce82', '18', '1591012803985212', '1591012804097643', '1591012803985212', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"given up"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804097643	ran	PENDING	AWAITING	1	6	old-6cch57hlqu		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2add0-4011-7e93-83b1-0d4fcde3bcba', '19', '1591012803986442', '1591012804518951', '1591012804513036', '1591016404518951', '5', '0', '0', 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled"}}', '{"last":"AWAITING","visit":2,"signal":{"signal":"go","payload":"9007199254740993","actor":"bank"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804097661	ran	PENDING	AWAITING	1	6	old-6cch57hlqu		
1591012804513036	signaled	AWAITING	WORKING	0	0	old-6cch57hlqu	bank	"go"
1591012804518951	snoozed	WORKING	WORKING	1	30	old-6cch57hlqu		"1h0m0s"
', '{"Route":"AWAITING","Trouble":"snooze","Trail":"began"}'),
('01a2add0-4016-7490-8289-bfeefbe7637d', '20', '1591012803990784', '1591012804519468', '0', '1591016403990784', '1', '0', '0', 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled early"}}', '{"start_at":1591016403990784,"fresh":true}', '[{"signal":"go","payload":"9007199254740993","actor":"bank"}]', '', '{"Route":"AWAITING"}'),
('01a2add0-4017-7553-8e6e-dbdca6be93de', '21', '1591012803991836', '1591012804097752', '1591012803991836', '0', '2', '0', '0', 'errand', 'default', 'JOINING', 'waiting', '', '', '', '', '{"labels":{"case":"parent"}}', '{"last":"PENDING","visit":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804097752	ran	PENDING	JOINING	1	23	old-6cch57hlqu		
', '{"Route":"JOINING","Trail":"began"}'),
('01a2add0-401d-7210-b1c3-0cc313120bd5', '23', '1591012803997621', '1591012804189083', '1591012804145673', '1591016404189083', '3', '0', '0', 'errand', 'default', 'NAPPING', 'waiting', '', '', '', 'account-1', '{"labels":{"case":"first in line"}}', '{"last":"PENDING","visit":1,"has_turn":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804189083	ran	PENDING	NAPPING	1	3	old-6cch57hlqu		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2add0-4022-7546-82c2-8ef08a331de3', '24', '1591012804002829', '1591012804002829', '0', '0', '0', '0', '0', 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"second in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2add0-4027-7428-9fa8-76b45c9e543f', '25', '1591012804007755', '1591012804007755', '0', '0', '0', '0', '0', 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"third in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2add0-402e-7971-9fec-188a9cb66f0a', '27', '1591012804015105', '1591012804015105', '1591012804015105', '4713076804015105', '0', '0', '0', 'export', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"export to load","report":"numbers"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{"report":"numbers","params":{"trouble":"load"}}'),
('01a2add0-4032-7c7a-8ebe-51d224229297', '28', '1591012804019303', '1591012804247271', '1591012804019303', '1591016404247271', '4', '0', '0', 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-6cch57hlqu', '', '{"labels":{"case":"export to upload","report":"numbers"}}', '{"last":"LOADED","visit":1,"failures":1,"error":"short write","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804189258	ran	PENDING	LOADED	1	79065	old-6cch57hlqu		
1591012804247271	failed	LOADED	FAILED	1	45748	old-6cch57hlqu		"short write"
', '{"report":"numbers","params":{"trouble":"upload"},"file":{"name":"upload.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"de2cb0e208638a3f4b3f1a6e99c545b905df29489fd22ca951d4ccb9b0a6f0e3"},"work":{"job":"01a2add0-4032-7c7a-8ebe-51d224229297","spool":"HL3SPTOWL7ZF3EHQOO2I652HF3","uploading":true}}'),
('01a2add0-4034-782a-99f1-b4b3c173e1fc', '29', '1591012804021007', '1591012804288079', '1591012804021007', '1591016404288079', '7', '0', '0', 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-6cch57hlqu', '', '{"labels":{"case":"export to announce","report":"numbers"}}', '{"last":"UPLOADED","visit":2,"failures":1,"error":"notify troubled: the receiver is away","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804169445	ran	PENDING	LOADED	1	58908	old-6cch57hlqu		
1591012804268450	ran	LOADED	UPLOADED	1	67334	old-6cch57hlqu		
1591012804288079	failed	UPLOADED	FAILED	1	13134	old-6cch57hlqu		"notify troubled: the receiver is away"
', '{"report":"numbers","params":{"trouble":"notice"},"file":{"name":"notice.jsonl","location":"files/notice.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"af9e53595d730c185b278e92db287cc0cc32afdedb32490ee06174610fc89c49"},"work":{"job":"01a2add0-4034-782a-99f1-b4b3c173e1fc","spool":"3YTKHBNRLZIATNUSZOZHNCBW5H","notices":{"round":"01a2add0-4034-782a-99f1-b4b3c173e1fc-2","began":"2026-12-25T15:27:16.277513523Z","delivered":["steady"]}}}'),
('01a2add0-4081-73e3-9525-9e1e151b6db9', '32', '1591012804097721', '1591012804189071', '1591012804097721', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"parent''s child 3"},"parent":"01a2add0-4017-7553-8e6e-dbdca6be93de"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804189071	ran	PENDING	AWAITING	1	5	old-6cch57hlqu		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2add0-4081-783f-aa89-843c52128472', '35', '1591012804097965', '1591012804266959', '1591012804097965', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"quitter''s child 3"},"parent":"01a2add0-401a-7d86-99be-6a5349b73e46"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012804266959	ran	PENDING	AWAITING	1	4	old-6cch57hlqu		
', '{"Route":"AWAITING","Trail":"began"}');

DELETE FROM pawl_keys;
INSERT INTO pawl_keys (name, job_id, expires_at) OVERRIDING SYSTEM VALUE VALUES
('order	account-1', '01a2add0-401d-7210-b1c3-0cc313120bd5', '0'),
('unique	errand	once', '01a2add0-3fc5-764a-b540-ed8a2efee1b1', '4713076804267039'),
('unique	errand	order-7', '01a2add0-400b-7620-a76a-86af86f22b18', '0');

DELETE FROM pawl_migrations;
INSERT INTO pawl_migrations (version, oldest_reader) OVERRIDING SYSTEM VALUE VALUES
('1', '1');

DELETE FROM pawl_nodes;
INSERT INTO pawl_nodes (id, about, started_at, expires_at) OVERRIDING SYSTEM VALUE VALUES
('old-6cch57hlqu', '{"host":"old-host","pid":31126,"lock":"old-lock","workers":200,"graphs":["10c8269368a1678e","4c378b2353806ad5"]}', '1591012804069119', '1591012864074232');

DELETE FROM pawl_pages;
INSERT INTO pawl_pages (job_id, number, entries) OVERRIDING SYSTEM VALUE VALUES
('01a2add0-3fc7-7799-a86b-d319cdecf6ef', '0', '1591012804097272	ran	PENDING	PENDING	1	75	old-6cch57hlqu		
1591012804168759	ran	PENDING	PENDING	1	57	old-6cch57hlqu		
1591012804196430	ran	PENDING	PENDING	1	92	old-6cch57hlqu		
1591012804247385	ran	PENDING	PENDING	1	49	old-6cch57hlqu		
1591012804269840	ran	PENDING	PENDING	1	23	old-6cch57hlqu		
1591012804277886	ran	PENDING	PENDING	1	62	old-6cch57hlqu		
1591012804280605	ran	PENDING	PENDING	1	54	old-6cch57hlqu		
1591012804286202	ran	PENDING	PENDING	1	81	old-6cch57hlqu		
1591012804288135	ran	PENDING	PENDING	1	22	old-6cch57hlqu		
1591012804296271	ran	PENDING	PENDING	1	66	old-6cch57hlqu		
1591012804298806	ran	PENDING	PENDING	1	61	old-6cch57hlqu		
1591012804299821	ran	PENDING	PENDING	1	41	old-6cch57hlqu		
1591012804306684	ran	PENDING	PENDING	1	75	old-6cch57hlqu		
1591012804307537	ran	PENDING	PENDING	1	50	old-6cch57hlqu		
1591012804308123	ran	PENDING	PENDING	1	24	old-6cch57hlqu		
1591012804308851	ran	PENDING	PENDING	1	28	old-6cch57hlqu		
1591012804309402	ran	PENDING	PENDING	1	26	old-6cch57hlqu		
1591012804310049	ran	PENDING	PENDING	1	27	old-6cch57hlqu		
1591012804332855	ran	PENDING	PENDING	1	60	old-6cch57hlqu		
1591012804334070	ran	PENDING	PENDING	1	46	old-6cch57hlqu		
1591012804335096	ran	PENDING	PENDING	1	35	old-6cch57hlqu		
'),
('01a2add0-3fc7-7799-a86b-d319cdecf6ef', '1', '1591012804338296	ran	PENDING	PENDING	1	53	old-6cch57hlqu		
1591012804342411	ran	PENDING	PENDING	1	57	old-6cch57hlqu		
1591012804343299	ran	PENDING	PENDING	1	38	old-6cch57hlqu		
1591012804344016	ran	PENDING	PENDING	1	38	old-6cch57hlqu		
1591012804344936	ran	PENDING	PENDING	1	37	old-6cch57hlqu		
1591012804345672	ran	PENDING	PENDING	1	38	old-6cch57hlqu		
1591012804346276	ran	PENDING	PENDING	1	34	old-6cch57hlqu		
1591012804353225	ran	PENDING	PENDING	1	63	old-6cch57hlqu		
1591012804355264	ran	PENDING	PENDING	1	53	old-6cch57hlqu		
1591012804357621	ran	PENDING	PENDING	1	55	old-6cch57hlqu		
1591012804359197	ran	PENDING	PENDING	1	42	old-6cch57hlqu		
1591012804361765	ran	PENDING	PENDING	1	50	old-6cch57hlqu		
1591012804364819	ran	PENDING	PENDING	1	36	old-6cch57hlqu		
1591012804369817	ran	PENDING	PENDING	1	59	old-6cch57hlqu		
1591012804375704	ran	PENDING	PENDING	1	75	old-6cch57hlqu		
1591012804377785	ran	PENDING	PENDING	1	55	old-6cch57hlqu		
1591012804381802	ran	PENDING	PENDING	1	56	old-6cch57hlqu		
1591012804385351	ran	PENDING	PENDING	1	60	old-6cch57hlqu		
1591012804393841	ran	PENDING	PENDING	1	67	old-6cch57hlqu		
1591012804395359	ran	PENDING	PENDING	1	61	old-6cch57hlqu		
1591012804401850	ran	PENDING	PENDING	1	63	old-6cch57hlqu		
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
('yearly', E'{"cron":"30 6 1 1 *","zone":"Europe/Berlin","missed":"latest","overlap":"skip","job":{"type":"errand","data":"{\\"Text\\":\\"it''s \\\\\\"q\\\\\\" ? $1 \\\\\\\\u0000 \\\\\\\\ \\\\t\\u003cé😀\\u003e\\\\nline two\\"}","queue":"ticks","priority":3,"origin":{"labels":{"case":"tick"},"schedule":"yearly"}}}', 'false', '1609479000000000', '1591012803862517', '01a2add0-3f96-7a24-ac37-1369bf23c3c0');

DELETE FROM pawl_tags;
INSERT INTO pawl_tags (tag, job_id) OVERRIDING SYSTEM VALUE VALUES
('label case=awaiting', '01a2add0-400b-7620-a76a-86af86f22b18'),
('label case=backing off', '01a2add0-4001-7947-b783-4e39bf931dd0'),
('label case=canceled', '01a2add0-3fc8-78cf-9c69-59e9e2e0c384'),
('label case=canceling', '01a2add0-4007-7dd0-bfc0-749a0f535e3e'),
('label case=cleaning up', '01a2add0-4004-7a4c-ba58-bc2a6dd84e34'),
('label case=dead', '01a2add0-3fc9-7618-afdb-71b7705d29d5'),
('label case=delayed', '01a2add0-3ff1-785d-bae1-8d21cc95f91a'),
('label case=discarded', '01a2add0-3fca-7125-8bad-9dd6b7fa228d'),
('label case=expired', '01a2add0-3fd3-7e4f-bdec-4e1de6c70b30'),
('label case=expiring', '01a2add0-3fe4-762b-8d96-77950d3a972a'),
('label case=export to announce', '01a2add0-4034-782a-99f1-b4b3c173e1fc'),
('label case=export to load', '01a2add0-402e-7971-9fec-188a9cb66f0a'),
('label case=export to upload', '01a2add0-4032-7c7a-8ebe-51d224229297'),
('label case=exported', '01a2add0-402a-78c1-84b9-b7af087eaa9f'),
('label case=finished', '01a2add0-3fc5-764a-b540-ed8a2efee1b1'),
('label case=first in line', '01a2add0-401d-7210-b1c3-0cc313120bd5'),
('label case=given up', '01a2add0-4010-7b17-bd4b-843b4372ce82'),
('label case=long history', '01a2add0-3fc7-7799-a86b-d319cdecf6ef'),
('label case=not due', '01a2add0-3fff-747a-92d8-c9fa3e71a64b'),
('label case=parent''s child 1', '01a2add0-4081-73a0-ab26-bf90308921b8'),
('label case=parent''s child 2', '01a2add0-4081-73d0-90eb-4fd0f5388c1e'),
('label case=parent''s child 3', '01a2add0-4081-73e3-9525-9e1e151b6db9'),
('label case=parent', '01a2add0-4017-7553-8e6e-dbdca6be93de'),
('label case=quitter''s child 1', '01a2add0-4081-7747-95c6-6d986954f7b3'),
('label case=quitter''s child 2', '01a2add0-4081-776a-8ee0-b77f7f57205b'),
('label case=quitter''s child 3', '01a2add0-4081-783f-aa89-843c52128472'),
('label case=quitter', '01a2add0-401a-7d86-99be-6a5349b73e46'),
('label case=ready', '01a2add0-3fdb-7db8-8166-ec61a14b87ca'),
('label case=running', '01a2add0-4005-7c6f-8ca7-3bae6603a5cd'),
('label case=second in line', '01a2add0-4022-7546-82c2-8ef08a331de3'),
('label case=signalled early', '01a2add0-4016-7490-8289-bfeefbe7637d'),
('label case=signalled', '01a2add0-4011-7e93-83b1-0d4fcde3bcba'),
('label case=snoozing', '01a2add0-4002-7b64-948d-7e219b70b31e'),
('label case=third in line', '01a2add0-4027-7428-9fa8-76b45c9e543f'),
('label case=tick', '01a2add0-3f96-7a24-ac37-1369bf23c3c0'),
('label report=numbers', '01a2add0-402a-78c1-84b9-b7af087eaa9f'),
('label report=numbers', '01a2add0-402e-7971-9fec-188a9cb66f0a'),
('label report=numbers', '01a2add0-4032-7c7a-8ebe-51d224229297'),
('label report=numbers', '01a2add0-4034-782a-99f1-b4b3c173e1fc'),
('label tenant=o''brien & sons é', '01a2add0-3fc5-764a-b540-ed8a2efee1b1'),
('order account-1', '01a2add0-401d-7210-b1c3-0cc313120bd5'),
('order account-1', '01a2add0-4022-7546-82c2-8ef08a331de3'),
('order account-1', '01a2add0-4027-7428-9fa8-76b45c9e543f'),
('parent 01a2add0-4017-7553-8e6e-dbdca6be93de', '01a2add0-4081-73a0-ab26-bf90308921b8'),
('parent 01a2add0-4017-7553-8e6e-dbdca6be93de', '01a2add0-4081-73d0-90eb-4fd0f5388c1e'),
('parent 01a2add0-4017-7553-8e6e-dbdca6be93de', '01a2add0-4081-73e3-9525-9e1e151b6db9'),
('parent 01a2add0-401a-7d86-99be-6a5349b73e46', '01a2add0-4081-7747-95c6-6d986954f7b3'),
('parent 01a2add0-401a-7d86-99be-6a5349b73e46', '01a2add0-4081-776a-8ee0-b77f7f57205b'),
('parent 01a2add0-401a-7d86-99be-6a5349b73e46', '01a2add0-4081-783f-aa89-843c52128472'),
('schedule yearly', '01a2add0-3f96-7a24-ac37-1369bf23c3c0'),
('unique once', '01a2add0-3fc5-764a-b540-ed8a2efee1b1'),
('unique order-7', '01a2add0-400b-7620-a76a-86af86f22b18');

SELECT setval('pawl_chores_id_seq', 9);
SELECT setval('pawl_jobs_seq_seq', 35);
