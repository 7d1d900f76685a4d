DELETE FROM pawl_activity;
INSERT INTO pawl_activity (minute, steps, failures, finished, dead, canceled) OVERRIDING SYSTEM VALUE VALUES
('1591012800000000', '94', '9', '5', '5', '1');

DELETE FROM pawl_children;
INSERT INTO pawl_children (parent_id, round, job_id, ending, error) OVERRIDING SYSTEM VALUE VALUES
('01a2ade7-05d0-70a4-95b5-5fe2f77537a2', '0', '01a2ade7-0616-7e35-a792-4304552e0d42', 'FINISHED', ''),
('01a2ade7-05d0-70a4-95b5-5fe2f77537a2', '0', '01a2ade7-0616-7e49-8551-37be4f27c0b4', 'FAILED', 'fatal'),
('01a2ade7-05d0-70a4-95b5-5fe2f77537a2', '0', '01a2ade7-0616-7e51-9796-06f526628b5e', '', ''),
('01a2ade7-05d0-7be9-8659-bb0c734a0b91', '0', '01a2ade7-0617-709c-9026-1bbf3fe7cbd8', 'FINISHED', ''),
('01a2ade7-05d0-7be9-8659-bb0c734a0b91', '0', '01a2ade7-0617-70a9-a288-92f389509c76', 'FAILED', 'fatal'),
('01a2ade7-05d0-7be9-8659-bb0c734a0b91', '0', '01a2ade7-0617-70bb-8253-68afd1ea122b', '', '');

DELETE FROM pawl_chores;
INSERT INTO pawl_chores (id, kind, subject) OVERRIDING SYSTEM VALUE VALUES
('8', 'cancel', '01a2ade7-0617-70a9-a288-92f389509c76'),
('9', 'cancel', '01a2ade7-0617-70bb-8253-68afd1ea122b');

DELETE FROM pawl_ended;
INSERT INTO pawl_ended (id, seq, created_at, updated_at, kept_at, version, mail, priority, type, queue, status, mark, home, order_key, origin, walk, inbox, history, data) OVERRIDING SYSTEM VALUE VALUES
('01a2ade7-05a6-7066-8a41-1ae4e896ee6a', '1', '1591012801358411', '1591012801503453', '1591012801503453', '3', '0', '3', 'errand', 'ticks', 'FINISHED', '', '', '', '{"labels":{"case":"tick"},"schedule":"yearly"}', '{"last":"WORKING","visit":1,"start_at":1591012801357906}', '[]', '1591012801461860	ran	PENDING	WORKING	1	48	old-zbq2ngqqfc		
1591012801503453	ran	WORKING	FINISHED	1	25	old-zbq2ngqqfc		
', E'{"Text":"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t<é😀>\\nline two","Trail":"began worked#1"}'),
('01a2ade7-05aa-76c2-8fb4-06e5446033ee', '2', '1591012801362825', '1591012801508942', '1591012801508942', '3', '0', '-7', 'errand', 'default', 'FINISHED', '', '', '', E'{"labels":{"case":"finished","tenant":"o''brien \\u0026 sons é"},"unique":"once","unique_for":3122064000000000000}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801490070	ran	PENDING	WORKING	1	45	old-zbq2ngqqfc		
1591012801508942	ran	WORKING	FINISHED	1	20	old-zbq2ngqqfc		
', E'{"Text":"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t<é😀>\\nline two\\u0000","Number":9007199254740993,"Trail":"began worked#1"}'),
('01a2ade7-05ac-7ecc-a006-cbd98e8a0dec', '4', '1591012801365354', '1591012801651755', '1591012801651755', '3', '0', '0', 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"canceled"}}', '{"last":"NAPPING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801471224	ran	PENDING	NAPPING	1	4	old-zbq2ngqqfc		
1591012801651755	canceled	NAPPING	CANCELED	0	0	old-zbq2ngqqfc	on-call	
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2ade7-05b1-73ac-b891-44a7807fab46', '5', '1591012801369623', '1591012801508768', '1591012801508768', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"dead"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801471233	ran	PENDING	WORKING	1	3	old-zbq2ngqqfc		
1591012801508768	failed	WORKING	FAILED	1	5	old-zbq2ngqqfc		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2ade7-05b2-73a5-9cc1-4f05cb6d8416', '6', '1591012801370623', '1591012801508786', '1591012801508786', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"discarded"}}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801471240	ran	PENDING	WORKING	1	2	old-zbq2ngqqfc		
1591012801508786	failed	WORKING	FAILED	1	3	old-zbq2ngqqfc		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2ade7-05b5-71f7-a804-f985266560eb', '7', '1591012801373513', '1591012801444907', '1591012801444907', '1', '0', '0', 'errand', 'paused', 'FAILED', 'expired', '', '', '{"labels":{"case":"expired"},"ttl":1000000}', '{"last":"PENDING","error":"the job did not start within its TTL of 1ms","reason":"expired","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801444907	expired	PENDING	FAILED	0	0	old-zbq2ngqqfc		"the job did not start within its TTL of 1ms"
', '{}'),
('01a2ade7-05d0-7be9-8659-bb0c734a0b91', '22', '1591012801401165', '1591012804697258', '1591012804697258', '3', '0', '0', 'errand', 'default', 'CANCELED', '', '', '', '{"labels":{"case":"quitter"}}', '{"last":"JOINING","visit":1,"round":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801471439	ran	PENDING	JOINING	1	26	old-zbq2ngqqfc		
1591012804697258	canceled	JOINING	CANCELED	0	0	client-u2ndvozmyw	on-call	
', '{"Route":"JOINING","Trail":"began"}'),
('01a2ade7-05da-773f-85e7-8e79568962fb', '26', '1591012801410857', '1591012801546765', '1591012801546765', '8', '0', '0', 'export', 'default', 'FINISHED', '', 'old-zbq2ngqqfc', '', '{"labels":{"case":"exported","report":"numbers"}}', '{"last":"NOTIFIED","visit":3,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801490931	ran	PENDING	LOADED	1	19446	old-zbq2ngqqfc		
1591012801525146	ran	LOADED	UPLOADED	1	16189	old-zbq2ngqqfc		
1591012801545739	ran	UPLOADED	NOTIFIED	1	16120	old-zbq2ngqqfc		
1591012801546765	ran	NOTIFIED	FINISHED	1	105	old-zbq2ngqqfc		
', '{"report":"numbers","params":{"trouble":"none"},"file":{"name":"none.jsonl","location":"files/none.jsonl","media_type":"application/jsonl","rows":1,"bytes":33,"sha256":"67497364c7e99977bcfd03fb14a1cf4287fe99c1f89fa4b2ef7504fa20abf3a6"},"work":{"job":"01a2ade7-05da-773f-85e7-8e79568962fb","spool":"PFGLN4WALVJ7LYTB45OLYBQPTW","notices":{"round":"01a2ade7-05da-773f-85e7-8e79568962fb-2","began":"2026-12-25T15:52:08.533503498Z","delivered":["steady","troubled"]}}}'),
('01a2ade7-0616-7e35-a792-4304552e0d42', '30', '1591012801471314', '1591012801509234', '1591012801509234', '3', '0', '0', 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"parent''s child 1"},"parent":"01a2ade7-05d0-70a4-95b5-5fe2f77537a2"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801503484	ran	PENDING	WORKING	1	1	old-zbq2ngqqfc		
1591012801509234	ran	WORKING	FINISHED	1	12	old-zbq2ngqqfc		
', '{"Trail":"began worked#1"}'),
('01a2ade7-0616-7e49-8551-37be4f27c0b4', '31', '1591012801471314', '1591012801509254', '1591012801509254', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"parent''s child 2"},"parent":"01a2ade7-05d0-70a4-95b5-5fe2f77537a2"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801503492	ran	PENDING	WORKING	1	2	old-zbq2ngqqfc		
1591012801509254	failed	WORKING	FAILED	1	3	old-zbq2ngqqfc		"fatal"
', '{"Trouble":"fatal","Trail":"began"}'),
('01a2ade7-0617-709c-9026-1bbf3fe7cbd8', '33', '1591012801471426', '1591012801517240', '1591012801517240', '3', '0', '0', 'errand', 'default', 'FINISHED', '', '', '', '{"labels":{"case":"quitter''s child 1"},"parent":"01a2ade7-05d0-7be9-8659-bb0c734a0b91"}', '{"last":"WORKING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801506344	ran	PENDING	WORKING	1	33	old-zbq2ngqqfc		
1591012801517240	ran	WORKING	FINISHED	1	35	old-zbq2ngqqfc		
', '{"Trail":"began worked#1"}'),
('01a2ade7-0617-70a9-a288-92f389509c76', '34', '1591012801471426', '1591012801517431', '1591012801517431', '3', '0', '0', 'errand', 'default', 'FAILED', 'permanent', '', '', '{"labels":{"case":"quitter''s child 2"},"parent":"01a2ade7-05d0-7be9-8659-bb0c734a0b91"}', '{"last":"WORKING","visit":1,"failures":1,"error":"fatal","reason":"permanent","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801506401	ran	PENDING	WORKING	1	11	old-zbq2ngqqfc		
1591012801517431	failed	WORKING	FAILED	1	6	old-zbq2ngqqfc		"fatal"
', '{"Trouble":"fatal","Trail":"began"}');

DELETE FROM pawl_graphs;
INSERT INTO pawl_graphs (hash, type, spec, revision) OVERRIDING SYSTEM VALUE VALUES
('10c8269368a1678e', 'errand', '{"name":"errand","table":{"AWAITING":{"on":{"go":"WORKING"},"on_cancel":"UNDOING"},"COUNTING":{"runs":true,"next":"FINISHED"},"FRAGILE":{"runs":true,"next":"FINISHED","on_failure":"UNDOING"},"JOINING":{"next":"COUNTING","join":true},"NAPPING":{"next":"WORKING","after":3600000000000},"PENDING":{"runs":true,"next":"WORKING","branches":["PENDING","FRAGILE","AWAITING","NAPPING","JOINING"]},"UNDOING":{"runs":true,"next":"FAILED"},"WORKING":{"runs":true,"next":"FINISHED"}}}', '2'),
('4c378b2353806ad5', 'export', '{"name":"export","table":{"CANCELING":{"runs":true,"next":"CANCELED"},"FAILING":{"runs":true,"next":"FAILED"},"LOADED":{"runs":true,"next":"UPLOADED","branches":["PENDING"],"on_failure":"FAILING","on_cancel":"CANCELING"},"NOTIFIED":{"runs":true,"next":"FINISHED"},"PENDING":{"runs":true,"next":"LOADED","on_failure":"FAILING","on_cancel":"CANCELING"},"UPLOADED":{"runs":true,"next":"NOTIFIED","on_cancel":"CANCELING"}},"retry_from":"PENDING","sticky":true}', '2');

DELETE FROM pawl_jobs;
INSERT INTO pawl_jobs (id, seq, created_at, updated_at, ready_at, wake_at, version, mail, priority, type, queue, status, phase, mark, owner, home, order_key, origin, walk, inbox, history, data) OVERRIDING SYSTEM VALUE VALUES
('01a2ade7-05ac-7029-bd29-8ad29f6f62dc', '3', '1591012801364384', '1591012801614175', '1591012801364384', '1591016401614175', '62', '0', '0', 'errand', 'default', 'NAPPING', 'waiting', '', '', '', '', '{"labels":{"case":"long history"}}', '{"last":"PENDING","visit":61,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"},"pages":2}', '[]', '1591012801591489	ran	PENDING	PENDING	1	21	old-zbq2ngqqfc		
1591012801591959	ran	PENDING	PENDING	1	17	old-zbq2ngqqfc		
1591012801592512	ran	PENDING	PENDING	1	19	old-zbq2ngqqfc		
1591012801592975	ran	PENDING	PENDING	1	17	old-zbq2ngqqfc		
1591012801593541	ran	PENDING	PENDING	1	19	old-zbq2ngqqfc		
1591012801594598	ran	PENDING	PENDING	1	31	old-zbq2ngqqfc		
1591012801595345	ran	PENDING	PENDING	1	22	old-zbq2ngqqfc		
1591012801595900	ran	PENDING	PENDING	1	18	old-zbq2ngqqfc		
1591012801597692	ran	PENDING	PENDING	1	38	old-zbq2ngqqfc		
1591012801598609	ran	PENDING	PENDING	1	25	old-zbq2ngqqfc		
1591012801602346	ran	PENDING	PENDING	1	35	old-zbq2ngqqfc		
1591012801603940	ran	PENDING	PENDING	1	30	old-zbq2ngqqfc		
1591012801609657	ran	PENDING	PENDING	1	62	old-zbq2ngqqfc		
1591012801610997	ran	PENDING	PENDING	1	33	old-zbq2ngqqfc		
1591012801611653	ran	PENDING	PENDING	1	42	old-zbq2ngqqfc		
1591012801612162	ran	PENDING	PENDING	1	20	old-zbq2ngqqfc		
1591012801612709	ran	PENDING	PENDING	1	38	old-zbq2ngqqfc		
1591012801613636	ran	PENDING	PENDING	1	41	old-zbq2ngqqfc		
1591012801614175	ran	PENDING	NAPPING	1	31	old-zbq2ngqqfc		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2ade7-05b7-722e-8ba1-2392396f6e31', '8', '1591012801375527', '1591012801375527', '1591012801375527', '4713076801375527', '0', '0', '5', 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"ready"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2ade7-05b9-71f7-8a77-5df9b503fdf7', '9', '1591012801377513', '1591012801377513', '1591012801377513', '1591016401377513', '0', '0', '0', 'errand', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"expiring"},"ttl":3600000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2ade7-05ba-7ce8-8f5f-4c26e554f4a5', '10', '1591012801379231', '1591012801379231', '0', '1591016401379231', '0', '0', '0', 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"delayed"}}', '{"start_at":1591016401379231,"fresh":true}', '[]', '', '{}'),
('01a2ade7-05be-7364-b433-ff2687d2f2e4', '11', '1591012801382606', '1591012801382606', '0', '4713076801382606', '0', '0', '0', 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"not due"}}', '{"start_at":4713076801382606,"fresh":true}', '[]', '', '{}'),
('01a2ade7-05bf-70f8-b42b-0c00cf800550', '12', '1591012801383449', '1591012801508803', '1591012801383449', '1591016401508803', '3', '0', '0', 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"backing off"}}', E'{"last":"WORKING","visit":1,"failures":1,"error":"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t\\u003cé😀\\u003e\\nline two","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', E'1591012801471246	ran	PENDING	WORKING	1	1	old-zbq2ngqqfc		
1591012801508803	failed	WORKING	FAILED	1	4	old-zbq2ngqqfc		"it''s \\"q\\" ? $1 \\\\u0000 \\\\ \\t<é😀>\\nline two"
', '{"Trouble":"error","Trail":"began"}'),
('01a2ade7-05bf-7bd9-815c-5d3393c996ac', '13', '1591012801384162', '1591012801508817', '1591012801384162', '1591016401508817', '3', '0', '0', 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"snoozing"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801471252	ran	PENDING	WORKING	1	1	old-zbq2ngqqfc		
1591012801508817	snoozed	WORKING	WORKING	1	2	old-zbq2ngqqfc		"1h0m0s"
', '{"Trouble":"snooze","Trail":"began"}'),
('01a2ade7-05c0-77b0-bb38-75a4133bf5e0', '14', '1591012801384890', '1591012801517590', '1591012801384890', '1591016401517590', '4', '0', '0', 'errand', 'default', 'FAILED', 'scheduled', '', '', '', '', '{"labels":{"case":"cleaning up"}}', '{"last":"UNDOING","visit":2,"failures":1,"error":"cannot undo yet","cleanup":{"from":"FRAGILE","error":"fatal","reason":"permanent"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801471260	ran	PENDING	FRAGILE	1	2	old-zbq2ngqqfc		
1591012801508832	failed	FRAGILE	FAILED	1	3	old-zbq2ngqqfc		"fatal"
1591012801508832	clean-up	FAILED	UNDOING	0	0	old-zbq2ngqqfc		
1591012801517590	failed	UNDOING	FAILED	1	9	old-zbq2ngqqfc		"cannot undo yet"
', '{"Route":"FRAGILE","Trouble":"fatal","Trail":"began"}'),
('01a2ade7-05c1-7304-a65f-488cd1e54e9f', '15', '1591012801385583', '1591012801759860', '1591012801385583', '0', '4', '0', '0', 'errand', 'default', 'WORKING', 'running', '', 'old-zbq2ngqqfc', '', '', '{"labels":{"case":"running"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801471267	ran	PENDING	WORKING	1	2	old-zbq2ngqqfc		
', '{"Trouble":"hang","Text":"01a2ade7-05c1-7304-a65f-488cd1e54e9f-1","Trail":"began checkpoint"}'),
('01a2ade7-05c6-73f2-8bf2-f1a8b4217a0a', '16', '1591012801390641', '1591012801759840', '1591012801390641', '0', '4', '1', '0', 'errand', 'default', 'WORKING', 'running', '', 'old-zbq2ngqqfc', '', '', '{"labels":{"case":"canceling"}}', '{"last":"PENDING","visit":1,"progress":{"done":3,"total":10},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[{"cancel":true,"actor":"on-call"}]', '1591012801471274	ran	PENDING	WORKING	1	1	old-zbq2ngqqfc		
', '{"Trouble":"hang","Text":"01a2ade7-05c6-73f2-8bf2-f1a8b4217a0a-1","Trail":"began checkpoint"}'),
('01a2ade7-05c7-7372-a3c7-c32ca884e3f6', '17', '1591012801391610', '1591012801471280', '1591012801391610', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"awaiting"},"unique":"order-7"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801471280	ran	PENDING	AWAITING	1	2	old-zbq2ngqqfc		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2ade7-05ca-70db-b503-d53edddef098', '18', '1591012801394439', '1591012801471287', '1591012801394439', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"given up"}}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801471287	ran	PENDING	AWAITING	1	2	old-zbq2ngqqfc		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2ade7-05ce-7479-bdde-525b00c65d0c', '19', '1591012801398676', '1591012801661043', '1591012801654414', '1591016401661043', '5', '0', '0', 'errand', 'default', 'WORKING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled"}}', '{"last":"AWAITING","visit":2,"signal":{"signal":"go","payload":"9007199254740993","actor":"bank"},"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801471294	ran	PENDING	AWAITING	1	2	old-zbq2ngqqfc		
1591012801654414	signaled	AWAITING	WORKING	0	0	old-zbq2ngqqfc	bank	"go"
1591012801661043	snoozed	WORKING	WORKING	1	26	old-zbq2ngqqfc		"1h0m0s"
', '{"Route":"AWAITING","Trouble":"snooze","Trail":"began"}'),
('01a2ade7-05cf-7352-8152-5366c62dbee6', '20', '1591012801399602', '1591012801663263', '0', '1591016401399602', '1', '0', '0', 'errand', 'default', 'PENDING', 'scheduled', '', '', '', '', '{"labels":{"case":"signalled early"}}', '{"start_at":1591016401399602,"fresh":true}', '[{"signal":"go","payload":"9007199254740993","actor":"bank"}]', '', '{"Route":"AWAITING"}'),
('01a2ade7-05d0-70a4-95b5-5fe2f77537a2', '21', '1591012801400411', '1591012801471339', '1591012801400411', '0', '2', '0', '0', 'errand', 'default', 'JOINING', 'waiting', '', '', '', '', '{"labels":{"case":"parent"}}', '{"last":"PENDING","visit":1,"parent":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801471339	ran	PENDING	JOINING	1	13	old-zbq2ngqqfc		
', '{"Route":"JOINING","Trail":"began"}'),
('01a2ade7-05d1-79c4-82a8-8d4b4ca0ca6c', '23', '1591012801402025', '1591012801503475', '1591012801465571', '1591016401503475', '3', '0', '0', 'errand', 'default', 'NAPPING', 'waiting', '', '', '', 'account-1', '{"labels":{"case":"first in line"}}', '{"last":"PENDING","visit":1,"has_turn":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801503475	ran	PENDING	NAPPING	1	5	old-zbq2ngqqfc		
', '{"Route":"NAPPING","Trail":"began"}'),
('01a2ade7-05d5-759a-b905-ecdb70f14362', '24', '1591012801405749', '1591012801405749', '0', '0', '0', '0', '0', 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"second in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2ade7-05d6-7dba-9747-1cf04aa3f7c9', '25', '1591012801407283', '1591012801407283', '0', '0', '0', '0', '0', 'errand', 'default', 'PENDING', 'blocked', '', '', '', 'account-1', '{"labels":{"case":"third in line"}}', '{"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{}'),
('01a2ade7-05db-7a06-bdc0-e950c0e6817a', '27', '1591012801412040', '1591012801412040', '1591012801412040', '4713076801412040', '0', '0', '0', 'export', 'paused', 'PENDING', 'ready', '', '', '', '', '{"labels":{"case":"export to load","report":"numbers"},"ttl":3122064000000000000}', '{"fresh":true,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '', '{"report":"numbers","params":{"trouble":"load"}}'),
('01a2ade7-05dd-7758-bfe4-90a16aa02c7c', '28', '1591012801413865', '1591012801517228', '1591012801413865', '1591016401517228', '4', '0', '0', 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-zbq2ngqqfc', '', '{"labels":{"case":"export to upload","report":"numbers"}}', '{"last":"LOADED","visit":1,"failures":1,"error":"short write","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801491151	ran	PENDING	LOADED	1	13390	old-zbq2ngqqfc		
1591012801517228	failed	LOADED	FAILED	1	8068	old-zbq2ngqqfc		"short write"
', '{"report":"numbers","params":{"trouble":"upload"},"file":{"name":"upload.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"de2cb0e208638a3f4b3f1a6e99c545b905df29489fd22ca951d4ccb9b0a6f0e3"},"work":{"job":"01a2ade7-05dd-7758-bfe4-90a16aa02c7c","spool":"AT7SASIN2HJ7P5QLKIZ4D6S677","uploading":true}}'),
('01a2ade7-05de-76c1-acbe-bff8c5e7881c', '29', '1591012801414827', '1591012801536212', '1591012801414827', '1591016401536212', '7', '0', '0', 'export', 'default', 'FAILED', 'scheduled', '', '', 'old-zbq2ngqqfc', '', '{"labels":{"case":"export to announce","report":"numbers"}}', '{"last":"UPLOADED","visit":2,"failures":1,"error":"notify troubled: the receiver is away","trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801491035	ran	PENDING	LOADED	1	4121	old-zbq2ngqqfc		
1591012801525560	ran	LOADED	UPLOADED	1	16496	old-zbq2ngqqfc		
1591012801536212	failed	UPLOADED	FAILED	1	6450	old-zbq2ngqqfc		"notify troubled: the receiver is away"
', '{"report":"numbers","params":{"trouble":"notice"},"file":{"name":"notice.jsonl","location":"files/notice.jsonl","media_type":"application/jsonl","rows":1,"bytes":35,"sha256":"af9e53595d730c185b278e92db287cc0cc32afdedb32490ee06174610fc89c49"},"work":{"job":"01a2ade7-05de-76c1-acbe-bff8c5e7881c","spool":"XFLHO74YPOQOH3SGFKV7OJ7II7","notices":{"round":"01a2ade7-05de-76c1-acbe-bff8c5e7881c-2","began":"2026-12-25T15:52:08.529946639Z","delivered":["steady"]}}}'),
('01a2ade7-0616-7e51-9796-06f526628b5e', '32', '1591012801471314', '1591012801503499', '1591012801471314', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"parent''s child 3"},"parent":"01a2ade7-05d0-70a4-95b5-5fe2f77537a2"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801503499	ran	PENDING	AWAITING	1	2	old-zbq2ngqqfc		
', '{"Route":"AWAITING","Trail":"began"}'),
('01a2ade7-0617-70bb-8253-68afd1ea122b', '35', '1591012801471426', '1591012801506413', '1591012801471426', '0', '2', '0', '0', 'errand', 'default', 'AWAITING', 'waiting', '', '', '', '', '{"labels":{"case":"quitter''s child 3"},"parent":"01a2ade7-05d0-7be9-8659-bb0c734a0b91"}', '{"last":"PENDING","visit":1,"trace":{"parent":"00-01020300000000000000000000000000-0405060000000000-01"}}', '[]', '1591012801506413	ran	PENDING	AWAITING	1	4	old-zbq2ngqqfc		
', '{"Route":"AWAITING","Trail":"began"}');

DELETE FROM pawl_keys;
INSERT INTO pawl_keys (name, job_id, expires_at) OVERRIDING SYSTEM VALUE VALUES
('order	account-1', '01a2ade7-05d1-79c4-82a8-8d4b4ca0ca6c', '0'),
('unique	errand	once', '01a2ade7-05aa-76c2-8fb4-06e5446033ee', '4713076801508942'),
('unique	errand	order-7', '01a2ade7-05c7-7372-a3c7-c32ca884e3f6', '0');

DELETE FROM pawl_migrations;
INSERT INTO pawl_migrations (version, oldest_reader) OVERRIDING SYSTEM VALUE VALUES
('1', '1');

DELETE FROM pawl_nodes;
INSERT INTO pawl_nodes (id, about, started_at, expires_at) OVERRIDING SYSTEM VALUE VALUES
('old-zbq2ngqqfc', '{"host":"old-host","pid":7868,"lock":"old-lock","workers":200,"graphs":["10c8269368a1678e","4c378b2353806ad5"]}', '1591012801433838', '1591012861435721');

DELETE FROM pawl_pages;
INSERT INTO pawl_pages (job_id, number, entries) OVERRIDING SYSTEM VALUE VALUES
('01a2ade7-05ac-7029-bd29-8ad29f6f62dc', '0', '1591012801471202	ran	PENDING	PENDING	1	63	old-zbq2ngqqfc		
1591012801508699	ran	PENDING	PENDING	1	34	old-zbq2ngqqfc		
1591012801517487	ran	PENDING	PENDING	1	10	old-zbq2ngqqfc		
1591012801527463	ran	PENDING	PENDING	1	51	old-zbq2ngqqfc		
1591012801530296	ran	PENDING	PENDING	1	37	old-zbq2ngqqfc		
1591012801533741	ran	PENDING	PENDING	1	46	old-zbq2ngqqfc		
1591012801535086	ran	PENDING	PENDING	1	44	old-zbq2ngqqfc		
1591012801536268	ran	PENDING	PENDING	1	20	old-zbq2ngqqfc		
1591012801537766	ran	PENDING	PENDING	1	58	old-zbq2ngqqfc		
1591012801545758	ran	PENDING	PENDING	1	45	old-zbq2ngqqfc		
1591012801549134	ran	PENDING	PENDING	1	27	old-zbq2ngqqfc		
1591012801549880	ran	PENDING	PENDING	1	30	old-zbq2ngqqfc		
1591012801550416	ran	PENDING	PENDING	1	18	old-zbq2ngqqfc		
1591012801550933	ran	PENDING	PENDING	1	38	old-zbq2ngqqfc		
1591012801551462	ran	PENDING	PENDING	1	34	old-zbq2ngqqfc		
1591012801552240	ran	PENDING	PENDING	1	14	old-zbq2ngqqfc		
1591012801554016	ran	PENDING	PENDING	1	19	old-zbq2ngqqfc		
1591012801554555	ran	PENDING	PENDING	1	16	old-zbq2ngqqfc		
1591012801555038	ran	PENDING	PENDING	1	16	old-zbq2ngqqfc		
1591012801555494	ran	PENDING	PENDING	1	15	old-zbq2ngqqfc		
1591012801555987	ran	PENDING	PENDING	1	14	old-zbq2ngqqfc		
'),
('01a2ade7-05ac-7029-bd29-8ad29f6f62dc', '1', '1591012801565211	ran	PENDING	PENDING	1	69	old-zbq2ngqqfc		
1591012801565874	ran	PENDING	PENDING	1	24	old-zbq2ngqqfc		
1591012801566933	ran	PENDING	PENDING	1	23	old-zbq2ngqqfc		
1591012801567675	ran	PENDING	PENDING	1	20	old-zbq2ngqqfc		
1591012801572069	ran	PENDING	PENDING	1	38	old-zbq2ngqqfc		
1591012801572810	ran	PENDING	PENDING	1	19	old-zbq2ngqqfc		
1591012801573557	ran	PENDING	PENDING	1	19	old-zbq2ngqqfc		
1591012801574339	ran	PENDING	PENDING	1	23	old-zbq2ngqqfc		
1591012801577668	ran	PENDING	PENDING	1	42	old-zbq2ngqqfc		
1591012801578600	ran	PENDING	PENDING	1	30	old-zbq2ngqqfc		
1591012801582343	ran	PENDING	PENDING	1	62	old-zbq2ngqqfc		
1591012801583030	ran	PENDING	PENDING	1	24	old-zbq2ngqqfc		
1591012801583583	ran	PENDING	PENDING	1	37	old-zbq2ngqqfc		
1591012801586003	ran	PENDING	PENDING	1	25	old-zbq2ngqqfc		
1591012801586543	ran	PENDING	PENDING	1	39	old-zbq2ngqqfc		
1591012801587029	ran	PENDING	PENDING	1	18	old-zbq2ngqqfc		
1591012801587495	ran	PENDING	PENDING	1	18	old-zbq2ngqqfc		
1591012801587976	ran	PENDING	PENDING	1	18	old-zbq2ngqqfc		
1591012801588544	ran	PENDING	PENDING	1	17	old-zbq2ngqqfc		
1591012801589857	ran	PENDING	PENDING	1	21	old-zbq2ngqqfc		
1591012801590320	ran	PENDING	PENDING	1	18	old-zbq2ngqqfc		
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
('yearly', E'{"cron":"30 6 1 1 *","zone":"Europe/Berlin","missed":"latest","overlap":"skip","job":{"type":"errand","data":"{\\"Text\\":\\"it''s \\\\\\"q\\\\\\" ? $1 \\\\\\\\u0000 \\\\\\\\ \\\\t\\u003cé😀\\u003e\\\\nline two\\"}","queue":"ticks","priority":3,"origin":{"labels":{"case":"tick"},"schedule":"yearly"}}}', 'false', '1609479000000000', '1591012801357906', '01a2ade7-05a6-7066-8a41-1ae4e896ee6a');

DELETE FROM pawl_tags;
INSERT INTO pawl_tags (tag, job_id) OVERRIDING SYSTEM VALUE VALUES
('label case=awaiting', '01a2ade7-05c7-7372-a3c7-c32ca884e3f6'),
('label case=backing off', '01a2ade7-05bf-70f8-b42b-0c00cf800550'),
('label case=canceled', '01a2ade7-05ac-7ecc-a006-cbd98e8a0dec'),
('label case=canceling', '01a2ade7-05c6-73f2-8bf2-f1a8b4217a0a'),
('label case=cleaning up', '01a2ade7-05c0-77b0-bb38-75a4133bf5e0'),
('label case=dead', '01a2ade7-05b1-73ac-b891-44a7807fab46'),
('label case=delayed', '01a2ade7-05ba-7ce8-8f5f-4c26e554f4a5'),
('label case=discarded', '01a2ade7-05b2-73a5-9cc1-4f05cb6d8416'),
('label case=expired', '01a2ade7-05b5-71f7-a804-f985266560eb'),
('label case=expiring', '01a2ade7-05b9-71f7-8a77-5df9b503fdf7'),
('label case=export to announce', '01a2ade7-05de-76c1-acbe-bff8c5e7881c'),
('label case=export to load', '01a2ade7-05db-7a06-bdc0-e950c0e6817a'),
('label case=export to upload', '01a2ade7-05dd-7758-bfe4-90a16aa02c7c'),
('label case=exported', '01a2ade7-05da-773f-85e7-8e79568962fb'),
('label case=finished', '01a2ade7-05aa-76c2-8fb4-06e5446033ee'),
('label case=first in line', '01a2ade7-05d1-79c4-82a8-8d4b4ca0ca6c'),
('label case=given up', '01a2ade7-05ca-70db-b503-d53edddef098'),
('label case=long history', '01a2ade7-05ac-7029-bd29-8ad29f6f62dc'),
('label case=not due', '01a2ade7-05be-7364-b433-ff2687d2f2e4'),
('label case=parent''s child 1', '01a2ade7-0616-7e35-a792-4304552e0d42'),
('label case=parent''s child 2', '01a2ade7-0616-7e49-8551-37be4f27c0b4'),
('label case=parent''s child 3', '01a2ade7-0616-7e51-9796-06f526628b5e'),
('label case=parent', '01a2ade7-05d0-70a4-95b5-5fe2f77537a2'),
('label case=quitter''s child 1', '01a2ade7-0617-709c-9026-1bbf3fe7cbd8'),
('label case=quitter''s child 2', '01a2ade7-0617-70a9-a288-92f389509c76'),
('label case=quitter''s child 3', '01a2ade7-0617-70bb-8253-68afd1ea122b'),
('label case=quitter', '01a2ade7-05d0-7be9-8659-bb0c734a0b91'),
('label case=ready', '01a2ade7-05b7-722e-8ba1-2392396f6e31'),
('label case=running', '01a2ade7-05c1-7304-a65f-488cd1e54e9f'),
('label case=second in line', '01a2ade7-05d5-759a-b905-ecdb70f14362'),
('label case=signalled early', '01a2ade7-05cf-7352-8152-5366c62dbee6'),
('label case=signalled', '01a2ade7-05ce-7479-bdde-525b00c65d0c'),
('label case=snoozing', '01a2ade7-05bf-7bd9-815c-5d3393c996ac'),
('label case=third in line', '01a2ade7-05d6-7dba-9747-1cf04aa3f7c9'),
('label case=tick', '01a2ade7-05a6-7066-8a41-1ae4e896ee6a'),
('label report=numbers', '01a2ade7-05da-773f-85e7-8e79568962fb'),
('label report=numbers', '01a2ade7-05db-7a06-bdc0-e950c0e6817a'),
('label report=numbers', '01a2ade7-05dd-7758-bfe4-90a16aa02c7c'),
('label report=numbers', '01a2ade7-05de-76c1-acbe-bff8c5e7881c'),
('label tenant=o''brien & sons é', '01a2ade7-05aa-76c2-8fb4-06e5446033ee'),
('order account-1', '01a2ade7-05d1-79c4-82a8-8d4b4ca0ca6c'),
('order account-1', '01a2ade7-05d5-759a-b905-ecdb70f14362'),
('order account-1', '01a2ade7-05d6-7dba-9747-1cf04aa3f7c9'),
('parent 01a2ade7-05d0-70a4-95b5-5fe2f77537a2', '01a2ade7-0616-7e35-a792-4304552e0d42'),
('parent 01a2ade7-05d0-70a4-95b5-5fe2f77537a2', '01a2ade7-0616-7e49-8551-37be4f27c0b4'),
('parent 01a2ade7-05d0-70a4-95b5-5fe2f77537a2', '01a2ade7-0616-7e51-9796-06f526628b5e'),
('parent 01a2ade7-05d0-7be9-8659-bb0c734a0b91', '01a2ade7-0617-709c-9026-1bbf3fe7cbd8'),
('parent 01a2ade7-05d0-7be9-8659-bb0c734a0b91', '01a2ade7-0617-70a9-a288-92f389509c76'),
('parent 01a2ade7-05d0-7be9-8659-bb0c734a0b91', '01a2ade7-0617-70bb-8253-68afd1ea122b'),
('schedule yearly', '01a2ade7-05a6-7066-8a41-1ae4e896ee6a'),
('unique once', '01a2ade7-05aa-76c2-8fb4-06e5446033ee'),
('unique order-7', '01a2ade7-05c7-7372-a3c7-c32ca884e3f6');

SELECT setval('pawl_chores_id_seq', 9);
SELECT setval('pawl_jobs_seq_seq', 35);
