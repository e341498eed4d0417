-- pete: /char new Sneaky Pete, thief 4, str 9 dex 12 wis 10 con 10 cha 13, leather
-- joe: /char new Joe, fighter 4, str 14 dex 12 wis 10 con 10 cha 10, chain
-- pete: /char set dex +1 [gloves]
-- gm: /rules set contest higher_score
-- gm: /game new Keep
-- pete: /macro save sword d8+1
-- gm: /lock add gate kind iron # rusty
-- gm: /lock add door arduous kind brass
-- gm: /trap add pit damage 2d6
-- pete: /pick door careful
-- pete: /pick gate careful
-- gm: /press Done
-- gm: /turn light torch
-- gm: /turn next 2
-- pete: /disarm pit reckless # before the move
-- gm: /whisper @pete the idol blinks
-- gm: /init goblins
-- gm: /call save breath
-- pete: /press Roll
-- pete: /contest str vs @joe
-- joe: /pick hatch
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE cards (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	game TEXT, 
	state TEXT NOT NULL, 
	expires BIGINT, 
	PRIMARY KEY (id, kind), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "cards" VALUES('f427d2e1004e4fa4.1','Letter','707d433ab11049b8','{"player":"pete","text":"🤫 **For you alone**, from the GM in <#table>\nthe idol blinks"}',NULL);
INSERT INTO "cards" VALUES('dc40ffbbec494c6e.1','Fight','707d433ab11049b8','{"each":false,"foes":["goblins"],"label":"","round":1}',1807776000);
INSERT INTO "cards" VALUES('1916e3f6550644bc.1','Call','707d433ab11049b8','{"words":"breath","save":true,"secrecy":null,"heading":"📣 **Everyone: save vs breath**\nOn d20","notes":[],"closed":false}',NULL);
INSERT INTO "cards" VALUES('3ca41965ba9b4cf5.1','Contest','707d433ab11049b8','{"words":"str vs <@joe>","starter":"pete","sides":[{"name":"Sneaky Pete","player":"pete","check":{"subject":"STR check","terms":[{"value":9,"label":"STR"}],"dice":{"number":1,"sides":20,"on_ladder":false},"rung":"","automatic":null,"naturals":false,"own_roll":null,"secrecy":null,"level":4,"against":"","label":"","notes":[]}},{"name":"","player":"joe","check":null}],"rounds":0}',NULL);
INSERT INTO "cards" VALUES('c1467cafbb294d2c.1','Prompt','707d433ab11049b8','{"player":"joe","choices":[["pick","hatch reckless"],["pick","hatch hurried"],["pick","hatch careful"],["pick","hatch patient"]],"upload":null,"confirms":false,"reusable":false}',1800086400);
CREATE TABLE characters (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	player TEXT NOT NULL, 
	player_name TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	active BOOLEAN NOT NULL, 
	sheet TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "characters" VALUES('d81bb59d703942dd.1','707d433ab11049b8','pete','pete','sneaky pete',1,'{"name":"Sneaky Pete","scores":{"str":9,"dex":12,"wis":10,"con":10,"cha":13},"level":4,"calling":"thief","race":null,"armor":"leather","items":[{"name":"gloves","attribute":"dex","bonus":1}]}');
INSERT INTO "characters" VALUES('75d24f896ac04256.1','707d433ab11049b8','joe','joe','joe',1,'{"name":"Joe","scores":{"str":14,"dex":12,"wis":10,"con":10,"cha":10},"level":4,"calling":"fighter","race":null,"armor":"chain","items":[]}');
CREATE TABLE facts (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
CREATE TABLE games (
	id TEXT NOT NULL, 
	server TEXT, 
	name TEXT NOT NULL, 
	gm_channel TEXT, 
	clock TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(server) REFERENCES servers (id) ON DELETE SET NULL
);
INSERT INTO "games" VALUES('707d433ab11049b8','play','default',NULL,'{"running":true,"seconds":1210,"rested_at":0,"lights":[{"name":"torch","until":3600}],"move":"8bef8a27298b404e"}');
INSERT INTO "games" VALUES('f58624f618fb4596.1','play','Keep',NULL,NULL);
CREATE TABLE gms (
	game TEXT NOT NULL, 
	player TEXT NOT NULL, 
	PRIMARY KEY (game, player), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "gms" VALUES('707d433ab11049b8','gm');
CREATE TABLE handled (
	id TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "handled" VALUES('0b10d1f0f5224b3e',1800000000);
INSERT INTO "handled" VALUES('1916e3f6550644bc',1800000000);
INSERT INTO "handled" VALUES('38ca66a7c98e4981',1800000000);
INSERT INTO "handled" VALUES('3ca41965ba9b4cf5',1800000000);
INSERT INTO "handled" VALUES('4d69852a18904d8d',1800000000);
INSERT INTO "handled" VALUES('528bb2ad2545414a',1800000000);
INSERT INTO "handled" VALUES('5cd935f1538f4837',1800000000);
INSERT INTO "handled" VALUES('6fefb7dcc56742b1',1800000000);
INSERT INTO "handled" VALUES('75d24f896ac04256',1800000000);
INSERT INTO "handled" VALUES('87179dc23f884e74',1800000000);
INSERT INTO "handled" VALUES('8bef8a27298b404e',1800000000);
INSERT INTO "handled" VALUES('9876b65eb7d14d3f',1800000000);
INSERT INTO "handled" VALUES('ac3f9bf4c0a847e5',1800000000);
INSERT INTO "handled" VALUES('c5416ca8fd094739',1800000000);
INSERT INTO "handled" VALUES('d1135bfd215c49a3',1800000000);
INSERT INTO "handled" VALUES('d81bb59d703942dd',1800000000);
INSERT INTO "handled" VALUES('dc40ffbbec494c6e',1800000000);
INSERT INTO "handled" VALUES('ea56ad97efa74630',1800000000);
INSERT INTO "handled" VALUES('f427d2e1004e4fa4',1800000000);
INSERT INTO "handled" VALUES('f58624f618fb4596',1800000000);
CREATE TABLE log (
	number INTEGER NOT NULL, 
	game TEXT, 
	player TEXT, 
	who TEXT NOT NULL, 
	command TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	visibility TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	label TEXT NOT NULL, 
	working TEXT NOT NULL, 
	dice TEXT NOT NULL, 
	total TEXT NOT NULL, 
	target INTEGER, 
	success BOOLEAN, 
	d20s TEXT, 
	call TEXT, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "log" VALUES(1,'707d433ab11049b8','pete','Sneaky Pete','char','made · level 4, class thief, armour leather, STR 9, WIS 10, DEX 12, CON 10, CHA 13','table','sheet','','','','',NULL,NULL,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(2,'707d433ab11049b8','joe','Joe','char','made · level 4, class fighter, armour chain, STR 14, WIS 10, DEX 12, CON 10, CHA 10','table','sheet','','','','',NULL,NULL,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(3,'707d433ab11049b8','pete','Sneaky Pete','char','DEX from gloves +1','table','sheet','','','','',NULL,NULL,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(4,'707d433ab11049b8','pete','Sneaky Pete','pick','success by 13, 6 on 6d6, needed 19','table','pick locks, door, careful','','Specialist score 15 (DEX 12 +1 gloves) + 4 level','6d6','6',19,1,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(5,'707d433ab11049b8','pete','Sneaky Pete','pick','failure by 11, 30 on 5d6, needed 19','table','pick locks, gate, careful','','Specialist score 15 (DEX 12 +1 gloves) + 4 level','5d6','30',19,0,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(6,'707d433ab11049b8',NULL,'Failure table','fail','0, 3 on the careful row','gm','lock','','','1d6','3',NULL,NULL,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(7,'707d433ab11049b8',NULL,'Wandering monsters','turn','all quiet','gm','turn 2','','','1d6','6',NULL,NULL,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(8,'707d433ab11049b8','pete','Sneaky Pete','disarm','failure by 11, 30 on 5d6, needed 19','table','disarm traps, pit, reckless','before the move','Specialist score 15 (DEX 12 +1 gloves) + 4 level','5d6','30',19,0,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(9,'707d433ab11049b8',NULL,'Failure table','fail','X, 1 on the reckless row','gm','trap','','','1d6','1',NULL,NULL,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(10,'707d433ab11049b8',NULL,'Trap','damage','','gm','','','','2d6','4',NULL,NULL,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(11,'707d433ab11049b8','pete','GM','whisper','the idol blinks','player','','','','','',NULL,NULL,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(12,'707d433ab11049b8',NULL,'Initiative','init','3 Party; 1 goblins','table','round 1','','','1d6','',NULL,NULL,NULL,NULL,1800000000);
INSERT INTO "log" VALUES(13,'707d433ab11049b8','pete','Sneaky Pete','save','success by 2, 15 on 1d20, needed 17','table','save vs breath','','DEX 12 + 1 gloves + 4 level','1d20','15',17,1,'15','1916e3f6550644bc.1',1800000000);
CREATE TABLE macros (
	game TEXT NOT NULL, 
	player TEXT NOT NULL, 
	name TEXT NOT NULL, 
	roll TEXT NOT NULL, 
	PRIMARY KEY (game, player, name), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "macros" VALUES('707d433ab11049b8','pete','sword','d8+1');
CREATE TABLE picked_kinds (
	game TEXT NOT NULL, 
	rogue TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	moment BIGINT NOT NULL, 
	PRIMARY KEY (game, rogue, kind), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "picked_kinds" VALUES('707d433ab11049b8','d81bb59d703942dd.1','brass',4);
CREATE TABLE rule_revisions (
	id TEXT NOT NULL, 
	server TEXT NOT NULL, 
	previous TEXT, 
	yaml TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(server) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "rule_revisions" VALUES('ad7242fa2334450db5378946564dc09a','play',NULL,'contest: higher_score
',1800000000);
CREATE TABLE secrets (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	source TEXT NOT NULL, 
	player TEXT, 
	waiting BOOLEAN NOT NULL, 
	secret TEXT NOT NULL, 
	PRIMARY KEY (number), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "secrets" VALUES(1,'9876b65eb7d14d3f.1','707d433ab11049b8','9876b65eb7d14d3f','pete',0,'{"id":"9876b65eb7d14d3f.1","game":"707d433ab11049b8","source":"9876b65eb7d14d3f","channel":"table","player":"pete","title":"Sneaky Pete: pick locks, door","roll":"✅ **Success by 13** · Sneaky Pete: pick locks, door\n⏱️ Careful, 5 minutes\n🎲 **6** on 6d6 (arduous): 1 1 1 1 1 1, needed **19** or less (36.3%)\nSpecialist score 15 (DEX 12 +1 gloves) + 4 level","roll_was_hidden":false,"asides":[],"verdict":{"task":"lock","care":{"row":"careful","seconds":300},"rolled":"success","ruling":"success","outcomes":{"+":"The lock goes stiff. Oil will loosen it, and it can take one more try.","0":"This lock has the rogue stumped, for now.","X":"The lock is jammed for good."},"table":null,"thing":"door","attempt":{"rogue":"d81bb59d703942dd.1","level":4,"moment":4},"damage":null,"damage_dice":""},"words":"","settled":"noted","at":1800000000}');
INSERT INTO "secrets" VALUES(2,'c5416ca8fd094739.1','707d433ab11049b8','c5416ca8fd094739','pete',0,'{"id":"c5416ca8fd094739.1","game":"707d433ab11049b8","source":"c5416ca8fd094739","channel":"table","player":"pete","title":"Sneaky Pete: pick locks, gate","roll":"❌ **Failure by 11** · Sneaky Pete: pick locks, gate\n⏱️ Careful, 5 minutes\n🎲 **30** on 5d6 (very difficult): 6 6 6 6 6, needed **19** or less (69.5%)\nSpecialist score 15 (DEX 12 +1 gloves) + 4 level","roll_was_hidden":false,"asides":["📝 rusty"],"verdict":{"task":"lock","care":{"row":"careful","seconds":300},"rolled":"0","ruling":"0","outcomes":{"+":"The lock goes stiff. Oil will loosen it, and it can take one more try.","0":"This lock has the rogue stumped, for now.","X":"The lock is jammed for good."},"table":{"row":["X","X","0","0","+","+"],"face":3},"thing":"gate","attempt":{"rogue":"d81bb59d703942dd.1","level":4,"moment":5},"damage":null,"damage_dice":""},"words":"","settled":"done","at":1800000000}');
INSERT INTO "secrets" VALUES(3,'8bef8a27298b404e.1','707d433ab11049b8','8bef8a27298b404e',NULL,0,'{"id":"8bef8a27298b404e.1","game":"707d433ab11049b8","source":"8bef8a27298b404e","channel":"table","player":null,"title":"Turn 2","roll":"","roll_was_hidden":true,"asides":["👣 Wandering monsters, 1-in-6: **6** on turn 2. All quiet."],"verdict":null,"words":"","settled":"noted","at":1800000000}');
INSERT INTO "secrets" VALUES(4,'d1135bfd215c49a3.1','707d433ab11049b8','d1135bfd215c49a3','pete',1,'{"id":"d1135bfd215c49a3.1","game":"707d433ab11049b8","source":"d1135bfd215c49a3","channel":"table","player":"pete","title":"Sneaky Pete: disarm traps, pit","roll":"❌ **Failure by 11** · Sneaky Pete: disarm traps, pit\n💬 before the move\n⏱️ Reckless, 10 seconds\n🎲 **30** on 5d6 (very difficult): 6 6 6 6 6, needed **19** or less (69.5%)\nSpecialist score 15 (DEX 12 +1 gloves) + 4 level","roll_was_hidden":false,"asides":[],"verdict":{"task":"trap","care":{"row":"reckless","seconds":10},"rolled":"X","ruling":"X","outcomes":{"+":"The trap all but springs, then jams. Everyone is safe.","0":"The trap springs slowly, with warning enough to halve the damage.","X":"The trap springs, for full damage."},"table":{"row":["X","X","X","X","0","+"],"face":1},"thing":"pit","attempt":{"rogue":"d81bb59d703942dd.1","level":4,"moment":8},"damage":4,"damage_dice":"2d6"},"words":"","settled":null,"at":1800000000}');
CREATE TABLE servers (
	id TEXT NOT NULL, 
	default_game TEXT NOT NULL, 
	rules_revision TEXT, 
	gm_role TEXT, 
	bindings TEXT NOT NULL, 
	removed_at BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES('play','707d433ab11049b8','ad7242fa2334450db5378946564dc09a',NULL,'{}',NULL);
CREATE TABLE things (
	game TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	public_key TEXT NOT NULL, 
	public_name TEXT NOT NULL, 
	lock TEXT, 
	trap TEXT, 
	PRIMARY KEY (game, "key"), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "things" VALUES('707d433ab11049b8','gate','gate','gate','gate','{"state":"locked","difficulty":null,"kind":"iron","note":"rusty","oiled":false,"stumped":{"d81bb59d703942dd.1":{"rogue":"d81bb59d703942dd.1","level":4,"moment":5}},"waiting":null}',NULL);
INSERT INTO "things" VALUES('707d433ab11049b8','door','door','door','door','{"state":"open","difficulty":{"number":6,"sides":6,"on_ladder":true},"kind":"brass","note":"","oiled":false,"stumped":{},"waiting":null}',NULL);
INSERT INTO "things" VALUES('707d433ab11049b8','pit','pit','pit','pit',NULL,'{"state":"armed","difficulty":null,"damage":"2d6","note":"","waiting":"d1135bfd215c49a3.1"}');
CREATE INDEX log_by_game ON log (game, number);
CREATE INDEX log_by_call ON log (call) WHERE call IS NOT NULL;
CREATE INDEX log_by_player ON log (player, game, number);
CREATE INDEX ix_rule_revisions_server ON rule_revisions (server);
CREATE INDEX ix_games_server ON games (server);
CREATE INDEX characters_by_name ON characters (game, "key");
CREATE UNIQUE INDEX characters_by_player ON characters (game, player, "key");
CREATE INDEX characters_in_play ON characters (game, active, player);
CREATE UNIQUE INDEX secrets_by_id ON secrets (id);
CREATE INDEX secrets_by_player ON secrets (player, game);
CREATE INDEX secrets_by_source ON secrets (source, waiting, number);
CREATE INDEX secrets_in_inbox ON secrets (game, waiting, number);
CREATE INDEX ix_cards_game ON cards (game);
CREATE INDEX ix_cards_expires ON cards (expires);
COMMIT;
