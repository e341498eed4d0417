-- Format 0003: the sample of format 0002, upgraded, and a waiting post with each kind of control.
-- Never regenerate it once the format is released.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE cards (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	game TEXT, 
	state TEXT NOT NULL, 
	expires BIGINT, 
	PRIMARY KEY (id, kind), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "cards" VALUES('0b59fd01efeb41c6.1','Contest','4d23553babfe4277','{"words":"str vs <@pete>","starter":"joe","sides":[{"name":"Joe","player":"joe","check":{"subject":"STR check","terms":[{"value":14,"label":"STR","kind":"score","detail":""}],"dice":{"number":1,"sides":20,"on_ladder":false},"rung":"","automatic":null,"always_pass":[],"always_fail":[],"rolls_high":false,"own_roll":null,"secrecy":null,"level":4,"against":"","label":"","notes":[],"kind":"attribute","edge":null},"was_asked":false},{"name":"","player":"pete","check":null,"was_asked":false}],"rounds":0,"by_gm":false}',NULL);
INSERT INTO "cards" VALUES('e8248bf886ef4727.1','Call','4d23553babfe4277','{"words":"poison","save":true,"secrecy":null,"heading":"📣 **Called: save vs poison**\nOn d20","notes":[],"closed":false,"only_characters":["9063bd298bb0413e.1"],"called":["9063bd298bb0413e.1"],"rolled":[],"caller":"gm","damage":null}',NULL);
INSERT INTO "cards" VALUES('9e06de031f324239.1','Fight','4d23553babfe4277','{"each":false,"foes":[],"label":"","round":1,"groups":[{"kind":{"name":"ghoul","dice":2,"plus":0,"hit_points":"10","ac":13,"damage":["1d3","1d3","1d6"],"morale":9,"save":null,"xp":null,"scores":{}},"monsters":[{"number":1,"hp":10,"max_hp":10,"is_down":false,"wounds":0,"is_gone":false},{"number":2,"hp":6,"max_hp":10,"is_down":false,"wounds":0,"is_gone":false},{"number":3,"hp":10,"max_hp":10,"is_down":true,"wounds":0,"is_gone":true}],"morale_stage":0}],"engaged":{"9063bd298bb0413e.1":[0,2]},"swings":{"9063bd298bb0413e.1":1},"monsters_have_acted":false}',NULL);
INSERT INTO "cards" VALUES('f0509b73d2c84f0f.1','Prompt','4d23553babfe4277','{"player":"joe","choices":[["pick","postern, reckless"],["pick","postern, hurried"],["pick","postern, careful"],["pick","postern, patient"]],"upload":null,"confirms":false,"reusable":false}',1800086400);
INSERT INTO "cards" VALUES('whisper.1','Letter','4d23553babfe4277','{"player":"pete","text":"🤫 **For you alone**, from the GM in <#table>\nthe idol blinks"}',NULL);
CREATE TABLE characters (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	player TEXT NOT NULL, 
	player_name TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	active BOOLEAN NOT NULL, 
	sheet TEXT NOT NULL, 
	is_npc BOOLEAN DEFAULT 0 NOT NULL, 
	is_retainer BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "characters" VALUES('882c9d21a16a458b.1','4d23553babfe4277','pete','pete','sneaky pete',1,'{"name":"Sneaky Pete","scores":{"str":9,"wis":10,"dex":12,"con":10,"cha":13},"level":4,"classes":{"fighter":2,"thief":4},"race":null,"armor":"leather","armor_bonus":1,"shield":false,"ac":null,"hp":11,"max_hp":11,"weapon":"dagger","gold":30,"xp":null,"items":[{"name":"gloves","attribute":"dex","bonus":1}],"notes":"owes the guild","retainer":false,"absence":null,"unlisted":[],"holds_on":false}',0,0);
INSERT INTO "characters" VALUES('9063bd298bb0413e.1','4d23553babfe4277','joe','joe','joe',1,'{"name":"Joe","scores":{"str":14,"wis":10,"dex":12,"con":10,"cha":10},"level":4,"classes":{"fighter":null},"race":null,"armor":"chain","armor_bonus":0,"shield":true,"ac":null,"hp":17,"max_hp":20,"weapon":null,"gold":null,"xp":null,"items":[],"notes":"","retainer":false,"absence":null,"unlisted":[],"holds_on":false}',0,0);
INSERT INTO "characters" VALUES('a5b4a8aa97e74c53.1','4d23553babfe4277','gm','gm','count orlok',1,'{"name":"Count Orlok","scores":{"dex":16},"level":9,"classes":{"fighter":null},"race":null,"armor":null,"armor_bonus":0,"shield":false,"ac":null,"hp":null,"max_hp":null,"weapon":null,"gold":null,"xp":null,"items":[],"notes":"","retainer":false,"absence":null,"unlisted":[],"holds_on":false}',1,0);
INSERT INTO "characters" VALUES('fdfa6fc13f1641ba.1','4d23553babfe4277','joe','joe','wat',0,'{"name":"Wat","scores":{"str":9,"wis":9,"dex":9,"con":9},"level":1,"classes":{"fighter":null},"race":null,"armor":null,"armor_bonus":0,"shield":false,"ac":null,"hp":5,"max_hp":5,"weapon":null,"gold":null,"xp":null,"items":[],"notes":"","retainer":true,"absence":null,"unlisted":[],"holds_on":false}',0,1);
CREATE TABLE clocks (
	game TEXT NOT NULL, 
	clock TEXT NOT NULL, 
	PRIMARY KEY (game), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "clocks" VALUES('4d23553babfe4277','{"running":true,"seconds":900,"rested_at":0,"lights":[{"name":"torch","until":3600,"number":1,"is_timer":false},{"name":"bless","until":3600,"number":1,"is_timer":true}],"move":"de71354d5b644f48"}');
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
	rules_revision TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(server) REFERENCES servers (id) ON DELETE SET NULL
);
INSERT INTO "games" VALUES('4d23553babfe4277','play','default',NULL,NULL);
INSERT INTO "games" VALUES('1de2cf7081ff4f4e.1','play','Keep',NULL,'cd22760adecb4cffa30a45ecc519933c');
CREATE TABLE gms (
	game TEXT NOT NULL, 
	player TEXT NOT NULL, 
	PRIMARY KEY (game, player), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "gms" VALUES('4d23553babfe4277','gm');
INSERT INTO "gms" VALUES('1de2cf7081ff4f4e.1','gm');
CREATE TABLE handled (
	id TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "handled" VALUES('0562b0a8f99441e0',1800000000);
INSERT INTO "handled" VALUES('07398e1b7fdf4ff9',1800000000);
INSERT INTO "handled" VALUES('0b59fd01efeb41c6',1800000000);
INSERT INTO "handled" VALUES('16e2b67986844054',1800000000);
INSERT INTO "handled" VALUES('18f05d6c2fab43eb',1800000000);
INSERT INTO "handled" VALUES('1de2cf7081ff4f4e',1800000000);
INSERT INTO "handled" VALUES('3159e5a76e5345c1',1800000000);
INSERT INTO "handled" VALUES('3859a3ac29fa442a',1800000000);
INSERT INTO "handled" VALUES('3f4f5b82eee5483d',1800000000);
INSERT INTO "handled" VALUES('432537f173034e62',1800000000);
INSERT INTO "handled" VALUES('6074c13d65d446cb',1800000000);
INSERT INTO "handled" VALUES('746df9e8e4c145dd',1800000000);
INSERT INTO "handled" VALUES('7a1b220322cc43a0',1800000000);
INSERT INTO "handled" VALUES('84b746133ae641e3',1800000000);
INSERT INTO "handled" VALUES('882c9d21a16a458b',1800000000);
INSERT INTO "handled" VALUES('8d0e424a00304f43',1800000000);
INSERT INTO "handled" VALUES('8f9aa7c285d541d0',1800000000);
INSERT INTO "handled" VALUES('902f0e1532b24941',1800000000);
INSERT INTO "handled" VALUES('9063bd298bb0413e',1800000000);
INSERT INTO "handled" VALUES('9e06de031f324239',1800000000);
INSERT INTO "handled" VALUES('a5b4a8aa97e74c53',1800000000);
INSERT INTO "handled" VALUES('ac1ff50c69184379',1800000000);
INSERT INTO "handled" VALUES('b5f0ff469d79473c',1800000000);
INSERT INTO "handled" VALUES('b852ba95a6814280',1800000000);
INSERT INTO "handled" VALUES('bf5d52b6e6cf4f8e',1800000000);
INSERT INTO "handled" VALUES('c12a29f72e3d4d0d',1800000000);
INSERT INTO "handled" VALUES('d4a5c63762ea41da',1800000000);
INSERT INTO "handled" VALUES('da248307542742ca',1800000000);
INSERT INTO "handled" VALUES('de71354d5b644f48',1800000000);
INSERT INTO "handled" VALUES('e8248bf886ef4727',1800000000);
INSERT INTO "handled" VALUES('ea98e635301548cc',1800000000);
INSERT INTO "handled" VALUES('fdfa6fc13f1641ba',1800000000);
INSERT INTO "handled" VALUES('whisper',1800000000);
CREATE TABLE journal (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	player TEXT NOT NULL, 
	action TEXT, 
	rows TEXT, 
	PRIMARY KEY (number), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "journal" VALUES(1,'882c9d21a16a458b','4d23553babfe4277','pete','{"id":"882c9d21a16a458b","player":"pete","by_gm":false,"threw_dice":false,"deed":"/char new Sneaky Pete, fighter 2/thief 4, str 9 dex 12 wis 10 con 10 cha 13, leather +1, hp 11, dagger, 30 gp, dex +1 [gloves], owes the guild","gist":"📜 **Sneaky Pete** · level 2/4 fighter/thief, leather +1","seen":"","channel":"table","at":1800000000,"pressed":null,"touched":["characters:882c9d21a16a458b.1","player:pete"],"logged":[4,4]}','[["characters", {"id": "882c9d21a16a458b.1"}, null]]');
INSERT INTO "journal" VALUES(2,'9063bd298bb0413e','4d23553babfe4277','joe','{"id":"9063bd298bb0413e","player":"joe","by_gm":false,"threw_dice":false,"deed":"/char new Joe, fighter 4, str 14 dex 12 wis 10 con 10 cha 10, chain, shield, hp 20","gist":"📜 **Joe** · level 4 fighter, chain, shield","seen":"","channel":"table","at":1800000000,"pressed":null,"touched":["characters:9063bd298bb0413e.1","player:joe"],"logged":[5,5]}','[["characters", {"id": "9063bd298bb0413e.1"}, null]]');
INSERT INTO "journal" VALUES(3,'fdfa6fc13f1641ba','4d23553babfe4277','joe','{"id":"fdfa6fc13f1641ba","player":"joe","by_gm":false,"threw_dice":false,"deed":"/char new Wat, fighter 1, str 9 dex 9 wis 9 con 9, hp 5, retainer","gist":"📜 **Wat** · level 1 fighter, retainer","seen":"","channel":"table","at":1800000000,"pressed":null,"touched":["characters:fdfa6fc13f1641ba.1","player:joe"],"logged":[6,6]}','[["characters", {"id": "fdfa6fc13f1641ba.1"}, null]]');
INSERT INTO "journal" VALUES(4,'a5b4a8aa97e74c53','4d23553babfe4277','gm','{"id":"a5b4a8aa97e74c53","player":"gm","by_gm":true,"threw_dice":false,"deed":"/char new Count Orlok, fighter 9, dex 16","gist":"📜 **Count Orlok** · level 9 fighter","seen":"","channel":"table","at":1800000000,"pressed":null,"touched":["characters:a5b4a8aa97e74c53.1","player:gm"],"logged":[7,7]}','[["characters", {"id": "a5b4a8aa97e74c53.1"}, null]]');
INSERT INTO "journal" VALUES(5,'6074c13d65d446cb','4d23553babfe4277','pete','{"id":"6074c13d65d446cb","player":"pete","by_gm":false,"threw_dice":false,"deed":"/macro save sword d8+1","gist":"/roll sword now rolls d8+1.","seen":"","channel":"table","at":1800000000,"pressed":null,"touched":["macros:4d23553babfe4277:pete:sword"],"logged":[]}','[["macros", {"game": "4d23553babfe4277", "player": "pete", "name": "sword"}, null]]');
INSERT INTO "journal" VALUES(6,'de71354d5b644f48','4d23553babfe4277','gm','{"id":"de71354d5b644f48","player":"gm","by_gm":true,"threw_dice":false,"deed":"/turn light torch","gist":"⏳ **Turn 0** · the clock starts","seen":"⏳ **Turn 0** · the clock starts","channel":"table","at":1800000000,"pressed":null,"touched":["clocks:4d23553babfe4277"],"logged":[]}','[["clocks", {"game": "4d23553babfe4277"}, null]]');
INSERT INTO "journal" VALUES(7,'0562b0a8f99441e0','4d23553babfe4277','gm','{"id":"0562b0a8f99441e0","player":"gm","by_gm":true,"threw_dice":false,"deed":"/turn timer bless 6","gist":"⏳ **Turn 0** · the clock starts","seen":"⏳ **Turn 0** · the clock starts","channel":"table","at":1800000000,"pressed":null,"touched":["clocks:4d23553babfe4277"],"logged":[]}','[["clocks", {"game": "4d23553babfe4277"}, {"game": "4d23553babfe4277", "clock": "{\"running\":true,\"seconds\":0,\"rested_at\":0,\"lights\":[{\"name\":\"torch\",\"until\":3600,\"number\":1,\"is_timer\":false}],\"move\":\"de71354d5b644f48\"}"}]]');
INSERT INTO "journal" VALUES(8,'07398e1b7fdf4ff9','4d23553babfe4277','pete','{"id":"07398e1b7fdf4ff9","player":"pete","by_gm":false,"threw_dice":true,"deed":"/pick postern careful","gist":"✅ **Success by 14** · Sneaky Pete: pick locks, postern","seen":"✅ **Success by 14** · Sneaky Pete: pick locks, postern","channel":"table","at":1800000000,"pressed":null,"touched":["clocks:4d23553babfe4277","picked_kinds:4d23553babfe4277:882c9d21a16a458b.1:","secrets:07398e1b7fdf4ff9.1","things:4d23553babfe4277:postern"],"logged":[9,9]}','[["clocks", {"game": "4d23553babfe4277"}, {"game": "4d23553babfe4277", "clock": "{\"running\":true,\"seconds\":0,\"rested_at\":0,\"lights\":[{\"name\":\"torch\",\"until\":3600,\"number\":1,\"is_timer\":false},{\"name\":\"bless\",\"until\":3600,\"number\":1,\"is_timer\":true}],\"move\":\"de71354d5b644f48\"}"}], ["secrets", {"id": "07398e1b7fdf4ff9.1"}, null], ["things", {"game": "4d23553babfe4277", "key": "postern"}, null], ["picked_kinds", {"game": "4d23553babfe4277", "rogue": "882c9d21a16a458b.1", "kind": ""}, null]]');
INSERT INTO "journal" VALUES(9,'ac1ff50c69184379','4d23553babfe4277','pete','{"id":"ac1ff50c69184379","player":"pete","by_gm":false,"threw_dice":true,"deed":"/pick gate careful","gist":"❌ **Failure by 11** · Sneaky Pete: pick locks, gate","seen":"❌ **Failure by 11** · Sneaky Pete: pick locks, gate","channel":"table","at":1800000000,"pressed":null,"touched":["clocks:4d23553babfe4277","secrets:ac1ff50c69184379.1","things:4d23553babfe4277:gate"],"logged":[10,11]}','[["clocks", {"game": "4d23553babfe4277"}, {"game": "4d23553babfe4277", "clock": "{\"running\":true,\"seconds\":300,\"rested_at\":0,\"lights\":[{\"name\":\"torch\",\"until\":3600,\"number\":1,\"is_timer\":false},{\"name\":\"bless\",\"until\":3600,\"number\":1,\"is_timer\":true}],\"move\":\"de71354d5b644f48\"}"}], ["secrets", {"id": "ac1ff50c69184379.1"}, null], ["things", {"game": "4d23553babfe4277", "key": "gate"}, null]]');
INSERT INTO "journal" VALUES(10,'432537f173034e62','4d23553babfe4277','gm','{"id":"432537f173034e62","player":"gm","by_gm":true,"threw_dice":false,"deed":"settled a result","gist":"**0 · This lock has the rogue stumped, for now.**","seen":"","channel":"table","at":1800000000,"pressed":["done","ac1ff50c69184379.1"],"touched":["secrets:ac1ff50c69184379.1","things:4d23553babfe4277:gate"],"logged":[]}','[["things", {"game": "4d23553babfe4277", "key": "gate"}, {"game": "4d23553babfe4277", "key": "gate", "name": "gate", "public_key": "gate", "public_name": "gate", "lock": "{\"state\":\"locked\",\"difficulty\":null,\"kind\":\"\",\"note\":\"\",\"oiled\":false,\"stumped\":{},\"waiting\":\"ac1ff50c69184379.1\",\"known_to\":null}", "trap": null, "is_prepared": false, "nicknames": null}], ["secrets", {"id": "ac1ff50c69184379.1"}, {"number": 2, "id": "ac1ff50c69184379.1", "game": "4d23553babfe4277", "source": "ac1ff50c69184379", "player": "pete", "waiting": true, "secret": "{\"id\":\"ac1ff50c69184379.1\",\"game\":\"4d23553babfe4277\",\"source\":\"ac1ff50c69184379\",\"channel\":\"table\",\"player\":\"pete\",\"title\":\"Sneaky Pete: pick locks, gate\",\"roll\":\"❌ **Failure by 11** · Sneaky Pete: pick locks, gate\\n⏱️ Careful, 5 minutes\\n🎲 **30** on 5d6 (very difficult): 6 6 6 6 6, needed **19** or less (69.5%)\\n-# Specialist score 15 (DEX 12 +1 gloves) + 4 level\",\"roll_was_hidden\":false,\"asides\":[\"ℹ️ “gate” is new: nothing by that name was prepared.\"],\"verdict\":{\"task\":\"lock\",\"care\":{\"row\":\"careful\",\"seconds\":300},\"rolled\":\"0\",\"ruling\":\"0\",\"outcomes\":{\"+\":\"The lock goes stiff. Oil will loosen it, and it can take one more try.\",\"0\":\"This lock has the rogue stumped, for now.\",\"X\":\"The lock is jammed for good.\"},\"table\":{\"row\":[\"X\",\"X\",\"0\",\"0\",\"+\",\"+\"],\"face\":3},\"thing\":\"gate\",\"attempt\":{\"rogue\":\"882c9d21a16a458b.1\",\"level\":4,\"moment\":10},\"damage\":null,\"damage_dice\":\"\",\"damage_ruled\":null,\"was_no_trap\":false,\"lifts_stumps\":true},\"words\":\"\",\"settled\":null,\"at\":1800000000,\"told_title\":null,\"told_roll\":null,\"headline\":\"\",\"is_shared\":false,\"buttons\":[],\"things\":[],\"petition\":null,\"is_confided\":false}"}]]');
INSERT INTO "journal" VALUES(11,'b5f0ff469d79473c','4d23553babfe4277','gm','{"id":"b5f0ff469d79473c","player":"gm","by_gm":true,"threw_dice":false,"deed":"/trap add pit damage 2d6 save breath for half","gist":"🪤 **pit**: armed · damage 2d6 · save breath for half","seen":"","channel":"table","at":1800000000,"pressed":null,"touched":["things:4d23553babfe4277:pit"],"logged":[]}','[["things", {"game": "4d23553babfe4277", "key": "pit"}, null]]');
INSERT INTO "journal" VALUES(12,'3f4f5b82eee5483d','4d23553babfe4277','gm','{"id":"3f4f5b82eee5483d","player":"gm","by_gm":true,"threw_dice":false,"deed":"/lock add iron chest kind dwarven # key in the font","gist":"🔒 **iron chest**: locked · kind dwarven · 📝 key in the font","seen":"","channel":"table","at":1800000000,"pressed":null,"touched":["things:4d23553babfe4277:iron chest"],"logged":[]}','[["things", {"game": "4d23553babfe4277", "key": "iron chest"}, null]]');
INSERT INTO "journal" VALUES(13,'902f0e1532b24941','4d23553babfe4277','pete','{"id":"902f0e1532b24941","player":"pete","by_gm":false,"threw_dice":true,"deed":"/disarm pit careful","gist":"❌ **Failure by 11** · Sneaky Pete: disarm traps, pit","seen":"❌ **Failure by 11** · Sneaky Pete: disarm traps, pit","channel":"table","at":1800000000,"pressed":null,"touched":["clocks:4d23553babfe4277","secrets:902f0e1532b24941.1","things:4d23553babfe4277:pit"],"logged":[12,14]}','[["clocks", {"game": "4d23553babfe4277"}, {"game": "4d23553babfe4277", "clock": "{\"running\":true,\"seconds\":600,\"rested_at\":0,\"lights\":[{\"name\":\"torch\",\"until\":3600,\"number\":1,\"is_timer\":false},{\"name\":\"bless\",\"until\":3600,\"number\":1,\"is_timer\":true}],\"move\":\"de71354d5b644f48\"}"}], ["secrets", {"id": "902f0e1532b24941.1"}, null], ["things", {"game": "4d23553babfe4277", "key": "pit"}, {"game": "4d23553babfe4277", "key": "pit", "name": "pit", "public_key": "", "public_name": "", "lock": null, "trap": "{\"state\":\"armed\",\"difficulty\":null,\"damage\":\"2d6\",\"note\":\"\",\"waiting\":null,\"known_to\":null,\"save\":\"breath for half\",\"is_absent\":false,\"save_effect\":\"for half\"}", "is_prepared": true, "nicknames": null}]]');
INSERT INTO "journal" VALUES(14,'3159e5a76e5345c1','4d23553babfe4277','pete','{"id":"3159e5a76e5345c1","player":"pete","by_gm":false,"threw_dice":false,"deed":"/pick chest careful","gist":"⏳ **Waiting for the GM** · Sneaky Pete: pick locks, chest","seen":"⏳ **Waiting for the GM** · Sneaky Pete: pick locks, chest","channel":"table","at":1800000000,"pressed":null,"touched":["secrets:3159e5a76e5345c1.1"],"logged":[]}','[["secrets", {"id": "3159e5a76e5345c1.1"}, null]]');
INSERT INTO "journal" VALUES(15,'bf5d52b6e6cf4f8e','4d23553babfe4277','pete','{"id":"bf5d52b6e6cf4f8e","player":"pete","by_gm":false,"threw_dice":false,"deed":"/whisper I pocket the ring","gist":"🤫 To the GM: I pocket the ring","seen":"","channel":"table","at":1800000000,"pressed":null,"touched":["secrets:bf5d52b6e6cf4f8e.1"],"logged":[15,15]}','[["secrets", {"id": "bf5d52b6e6cf4f8e.1"}, null]]');
INSERT INTO "journal" VALUES(16,'0b59fd01efeb41c6','4d23553babfe4277','joe','{"id":"0b59fd01efeb41c6","player":"joe","by_gm":false,"threw_dice":false,"deed":"/contest str vs <@pete>","gist":"⚔️ **Contest** · Joe vs <@pete> · STR","seen":"⚔️ **Contest** · Joe vs <@pete> · STR","channel":"table","at":1800000000,"pressed":null,"touched":["cards:0b59fd01efeb41c6.1:Contest"],"logged":[]}','[["cards", {"id": "0b59fd01efeb41c6.1", "kind": "Contest"}, null]]');
INSERT INTO "journal" VALUES(17,'e8248bf886ef4727','4d23553babfe4277','gm','{"id":"e8248bf886ef4727","player":"gm","by_gm":true,"threw_dice":false,"deed":"/call save poison for Joe","gist":"📣 **Called: save vs poison**","seen":"📣 **Called: save vs poison**","channel":"table","at":1800000000,"pressed":null,"touched":["cards:e8248bf886ef4727.1:Call"],"logged":[]}','[["cards", {"id": "e8248bf886ef4727.1", "kind": "Call"}, null]]');
INSERT INTO "journal" VALUES(18,'9e06de031f324239','4d23553babfe4277','gm','{"id":"9e06de031f324239","player":"gm","by_gm":true,"threw_dice":true,"deed":"/fight 3 ghouls hd 2 ac 6 1d3/1d3/1d6 ml 9 hp 10","gist":"👹 **Ghoul** · HD 2 · AC 6 [13] · hits at +2 · damage 1d3/1d3/1d6 · morale 9 · 30 XP","seen":"⚔️ **Round 1** · 🎲 Party: 4; ghoul: 2","channel":"table","at":1800000000,"pressed":null,"touched":["cards:9e06de031f324239.1:Fight","monsters:4d23553babfe4277:ghoul"],"logged":[16,16]}','[["monsters", {"game": "4d23553babfe4277", "key": "ghoul"}, null], ["cards", {"id": "9e06de031f324239.1", "kind": "Fight"}, null]]');
INSERT INTO "journal" VALUES(19,'18f05d6c2fab43eb','4d23553babfe4277','joe','{"id":"18f05d6c2fab43eb","player":"joe","by_gm":false,"threw_dice":true,"deed":"/attack ghoul 2","gist":"🗡️ **Hit, for 4** · Joe attacks ghoul 2","seen":"🗡️ **Hit, for 4** · Joe attacks ghoul 2","channel":"table","at":1800000000,"pressed":null,"touched":["cards:9e06de031f324239.1:Fight"],"logged":[17,17]}','[["cards", {"id": "9e06de031f324239.1", "kind": "Fight"}, {"id": "9e06de031f324239.1", "kind": "Fight", "game": "4d23553babfe4277", "state": "{\"each\":false,\"foes\":[],\"label\":\"\",\"round\":1,\"groups\":[{\"kind\":{\"name\":\"ghoul\",\"dice\":2,\"plus\":0,\"hit_points\":\"10\",\"ac\":13,\"damage\":[\"1d3\",\"1d3\",\"1d6\"],\"morale\":9,\"save\":null,\"xp\":null,\"scores\":{}},\"monsters\":[{\"number\":1,\"hp\":10,\"max_hp\":10,\"is_down\":false,\"wounds\":0,\"is_gone\":false},{\"number\":2,\"hp\":10,\"max_hp\":10,\"is_down\":false,\"wounds\":0,\"is_gone\":false},{\"number\":3,\"hp\":10,\"max_hp\":10,\"is_down\":false,\"wounds\":0,\"is_gone\":false}],\"morale_stage\":0}],\"engaged\":{},\"swings\":{},\"monsters_have_acted\":false}", "expires": null}]]');
INSERT INTO "journal" VALUES(20,'84b746133ae641e3','4d23553babfe4277','gm','{"id":"84b746133ae641e3","player":"gm","by_gm":true,"threw_dice":false,"deed":"/fight ghoul 3 flees","gist":"🏃 **Out of the fight**","seen":"🏃 **Out of the fight**","channel":"table","at":1800000000,"pressed":null,"touched":["cards:9e06de031f324239.1:Fight"],"logged":[]}','[["cards", {"id": "9e06de031f324239.1", "kind": "Fight"}, {"id": "9e06de031f324239.1", "kind": "Fight", "game": "4d23553babfe4277", "state": "{\"each\":false,\"foes\":[],\"label\":\"\",\"round\":1,\"groups\":[{\"kind\":{\"name\":\"ghoul\",\"dice\":2,\"plus\":0,\"hit_points\":\"10\",\"ac\":13,\"damage\":[\"1d3\",\"1d3\",\"1d6\"],\"morale\":9,\"save\":null,\"xp\":null,\"scores\":{}},\"monsters\":[{\"number\":1,\"hp\":10,\"max_hp\":10,\"is_down\":false,\"wounds\":0,\"is_gone\":false},{\"number\":2,\"hp\":6,\"max_hp\":10,\"is_down\":false,\"wounds\":0,\"is_gone\":false},{\"number\":3,\"hp\":10,\"max_hp\":10,\"is_down\":false,\"wounds\":0,\"is_gone\":false}],\"morale_stage\":0}],\"engaged\":{\"9063bd298bb0413e.1\":[0,2]},\"swings\":{\"9063bd298bb0413e.1\":1},\"monsters_have_acted\":false}", "expires": null}]]');
INSERT INTO "journal" VALUES(21,'da248307542742ca','4d23553babfe4277','',NULL,NULL);
INSERT INTO "journal" VALUES(22,'3859a3ac29fa442a','4d23553babfe4277','joe','{"id":"3859a3ac29fa442a","player":"joe","by_gm":false,"threw_dice":false,"deed":"/hp -3","gist":"**Joe** · ❤️ **17**/20 hp · was 20","seen":"**Joe** · ❤️ **17**/20 hp · was 20","channel":"table","at":1800000000,"pressed":null,"touched":["characters:9063bd298bb0413e.1","player:joe"],"logged":[19,19]}','[["characters", {"id": "9063bd298bb0413e.1"}, {"id": "9063bd298bb0413e.1", "game": "4d23553babfe4277", "player": "joe", "player_name": "joe", "key": "joe", "active": true, "sheet": "{\"name\":\"Joe\",\"scores\":{\"str\":14,\"wis\":10,\"dex\":12,\"con\":10,\"cha\":10},\"level\":4,\"classes\":{\"fighter\":null},\"race\":null,\"armor\":\"chain\",\"armor_bonus\":0,\"shield\":true,\"ac\":null,\"hp\":20,\"max_hp\":20,\"weapon\":null,\"gold\":null,\"xp\":null,\"items\":[],\"notes\":\"\",\"retainer\":false,\"absence\":null,\"unlisted\":[],\"holds_on\":false}", "is_npc": false, "is_retainer": false}]]');
INSERT INTO "journal" VALUES(23,'whisper','4d23553babfe4277','gm','{"id":"whisper","player":"gm","by_gm":true,"threw_dice":false,"deed":"/whisper <@pete> the idol blinks","gist":"🤫 To <@pete>: the idol blinks","seen":"","channel":"table","at":1800000000,"pressed":null,"touched":["cards:whisper.1:Letter"],"logged":[20,20]}','[["cards", {"id": "whisper.1", "kind": "Letter"}, null]]');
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
	is_undone BOOLEAN DEFAULT 0 NOT NULL, 
	involves TEXT, 
	PRIMARY KEY (number)
);
INSERT INTO "log" VALUES(1,'4d23553babfe4277','gm','gm','gm','gave <#table> to another game','table','','','','','',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(2,'1de2cf7081ff4f4e.1','gm','gm','gm','became a GM','table','','','','','',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(3,'1de2cf7081ff4f4e.1','gm','gm','gm','gave <#table> to another game','table','','','','','',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(4,'4d23553babfe4277','pete','Sneaky Pete','char','made · class fighter/thief, level 2/4, armour leather +1, hit points 11, full hit points 11, weapon dagger, gold 30, notes owes the guild, STR 9, WIS 10, DEX 12, CON 10, CHA 13, DEX from gloves +1','player','sheet','','','','',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(5,'4d23553babfe4277','joe','Joe','char','made · class fighter, level 4, armour chain, shield yes, hit points 20, full hit points 20, STR 14, WIS 10, DEX 12, CON 10, CHA 10','player','sheet','','','','',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(6,'4d23553babfe4277','joe','Wat','char','made · class fighter, level 1, hit points 5, full hit points 5, retainer yes, STR 9, WIS 9, DEX 9, CON 9','player','sheet','','','','',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(7,'4d23553babfe4277','gm','Count Orlok','char','made · class fighter, level 9, DEX 16','player','sheet','','','','',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(8,'4d23553babfe4277','pete','Sneaky Pete','check','success by 6, 11 on 1d20, needed 17','table','sneak','before the move','DEX 12 + 1 gloves + 4 level','1d20','11',17,1,'11',NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(9,'4d23553babfe4277','pete','Sneaky Pete','pick','success by 14, 5 on 5d6, needed 19','table','pick locks, postern, careful','','Specialist score 15 (DEX 12 +1 gloves) + 4 level','5d6','5',19,1,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(10,'4d23553babfe4277','pete','Sneaky Pete','pick','failure by 11, 30 on 5d6, needed 19','table','pick locks, gate, careful','','Specialist score 15 (DEX 12 +1 gloves) + 4 level','5d6','30',19,0,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(11,'4d23553babfe4277',NULL,'Failure table','fail','0, 3 on the careful row','gm','lock','','','1d6','3',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(12,'4d23553babfe4277','pete','Sneaky Pete','disarm','failure by 11, 30 on 5d6, needed 19','table','disarm traps, pit, careful','','Specialist score 15 (DEX 12 +1 gloves) + 4 level','5d6','30',19,0,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(13,'4d23553babfe4277',NULL,'Failure table','fail','X, 1 on the careful row','gm','trap','','','1d6','1',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(14,'4d23553babfe4277',NULL,'Trap','damage','','gm','','','','2d6','5',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(15,'4d23553babfe4277','pete','pete','note','I pocket the ring','player','to the GM','','','','',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(16,'4d23553babfe4277',NULL,'Initiative','init','Party: 4; ghoul: 2','table','round 1','','','1d6','',NULL,NULL,NULL,'9e06de031f324239.1.1',1800000000,0,NULL);
INSERT INTO "log" VALUES(17,'4d23553babfe4277','joe','Joe','attack','hit (20+2) for 4','table','attacks ghoul 2','','+ 2 level','1d20','20',NULL,1,NULL,'9e06de031f324239.1.1',1800000000,0,NULL);
INSERT INTO "log" VALUES(18,'4d23553babfe4277','joe','Wat','char','hit points 5 → 4 (by the GM)','player','sheet','','','','',NULL,NULL,NULL,NULL,1800000000,1,NULL);
INSERT INTO "log" VALUES(19,'4d23553babfe4277','joe','Joe','char','hit points 20 → 17','player','sheet','','','','',NULL,NULL,NULL,NULL,1800000000,0,NULL);
INSERT INTO "log" VALUES(20,'4d23553babfe4277','pete','GM','whisper','the idol blinks','player','','','','','',NULL,NULL,NULL,NULL,1800000000,0,NULL);
CREATE TABLE macros (
	game TEXT NOT NULL, 
	player TEXT NOT NULL, 
	name TEXT NOT NULL, 
	roll TEXT NOT NULL, 
	PRIMARY KEY (game, player, name), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "macros" VALUES('4d23553babfe4277','pete','sword','d8+1');
CREATE TABLE monsters (
	game TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	PRIMARY KEY (game, "key"), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "monsters" VALUES('4d23553babfe4277','ghoul','{"name":"ghoul","dice":2,"plus":0,"hit_points":"10","ac":13,"damage":["1d3","1d3","1d6"],"morale":9,"save":null,"xp":null,"scores":{}}');
CREATE TABLE outbox (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	mail TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES('whisper.2','4d23553babfe4277','{"text": "🤫 **For you alone**, from the GM in <#table>\nthe idol blinks", "tone": "secret", "channel": null, "people": ["pete"], "gms_only": false, "controls": []}',1800000000);
INSERT INTO "outbox" VALUES('post.first','4d23553babfe4277','{"text":"The idol blinks.\nIts eye is a gem.","tone":"plain","controls":[{"kind":"button","buttons":[["GM","peek","post","primary"]],"text":""},{"kind":"row","buttons":[["One","peek","post","secondary"],["Two","peek","post","danger"]],"text":""},{"kind":"menu","buttons":[["Three","peek","post","secondary"]],"text":"Others"},{"kind":"beside","buttons":[["Four","peek","post","secondary"]],"text":"Its eye is a gem."}],"brief":"The idol blinks.","ping":["pete"],"channel":"table","people":[],"gms_only":false}',1800000000);
CREATE TABLE picked_kinds (
	game TEXT NOT NULL, 
	rogue TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	moment BIGINT NOT NULL, 
	PRIMARY KEY (game, rogue, kind), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "picked_kinds" VALUES('4d23553babfe4277','882c9d21a16a458b.1','',9);
CREATE TABLE rule_revisions (
	id TEXT NOT NULL, 
	server TEXT NOT NULL, 
	previous TEXT, 
	game TEXT, 
	yaml TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(server) REFERENCES servers (id) ON DELETE CASCADE, 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "rule_revisions" VALUES('c4893b678d4b4806b72e435c903ef785','play',NULL,NULL,'contest: higher_score
',1800000000);
INSERT INTO "rule_revisions" VALUES('15a811cedfe346ffaef1348b15e6cce4','play','c4893b678d4b4806b72e435c903ef785',NULL,'contest: higher_score
tables:
  crypt: [1d3 ghouls, a draught]
',1800000000);
INSERT INTO "rule_revisions" VALUES('cd22760adecb4cffa30a45ecc519933c','play',NULL,'1de2cf7081ff4f4e.1','preset: bx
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
INSERT INTO "secrets" VALUES(1,'07398e1b7fdf4ff9.1','4d23553babfe4277','07398e1b7fdf4ff9','pete',0,'{"id":"07398e1b7fdf4ff9.1","game":"4d23553babfe4277","source":"07398e1b7fdf4ff9","channel":"table","player":"pete","title":"Sneaky Pete: pick locks, postern","roll":"✅ **Success by 14** · Sneaky Pete: pick locks, postern\n⏱️ Careful, 5 minutes\n🎲 **5** on 5d6 (very difficult): 1 1 1 1 1, needed **19** or less (69.5%)\n-# Specialist score 15 (DEX 12 +1 gloves) + 4 level","roll_was_hidden":false,"asides":["ℹ️ “postern” is new: nothing by that name was prepared."],"verdict":{"task":"lock","care":{"row":"careful","seconds":300},"rolled":"success","ruling":"success","outcomes":{"+":"The lock goes stiff. Oil will loosen it, and it can take one more try.","0":"This lock has the rogue stumped, for now.","X":"The lock is jammed for good."},"table":null,"thing":"postern","attempt":{"rogue":"882c9d21a16a458b.1","level":4,"moment":9},"damage":null,"damage_dice":"","damage_ruled":null,"was_no_trap":false,"lifts_stumps":true},"words":"","settled":"noted","at":1800000000,"told_title":null,"told_roll":null,"headline":"","is_shared":false,"buttons":[],"things":[],"petition":null,"is_confided":false}');
INSERT INTO "secrets" VALUES(2,'ac1ff50c69184379.1','4d23553babfe4277','ac1ff50c69184379','pete',0,'{"id":"ac1ff50c69184379.1","game":"4d23553babfe4277","source":"ac1ff50c69184379","channel":"table","player":"pete","title":"Sneaky Pete: pick locks, gate","roll":"❌ **Failure by 11** · Sneaky Pete: pick locks, gate\n⏱️ Careful, 5 minutes\n🎲 **30** on 5d6 (very difficult): 6 6 6 6 6, needed **19** or less (69.5%)\n-# Specialist score 15 (DEX 12 +1 gloves) + 4 level","roll_was_hidden":false,"asides":["ℹ️ “gate” is new: nothing by that name was prepared."],"verdict":{"task":"lock","care":{"row":"careful","seconds":300},"rolled":"0","ruling":"0","outcomes":{"+":"The lock goes stiff. Oil will loosen it, and it can take one more try.","0":"This lock has the rogue stumped, for now.","X":"The lock is jammed for good."},"table":{"row":["X","X","0","0","+","+"],"face":3},"thing":"gate","attempt":{"rogue":"882c9d21a16a458b.1","level":4,"moment":10},"damage":null,"damage_dice":"","damage_ruled":null,"was_no_trap":false,"lifts_stumps":true},"words":"","settled":"done","at":1800000000,"told_title":null,"told_roll":null,"headline":"","is_shared":false,"buttons":[],"things":[],"petition":null,"is_confided":false}');
INSERT INTO "secrets" VALUES(3,'902f0e1532b24941.1','4d23553babfe4277','902f0e1532b24941','pete',1,'{"id":"902f0e1532b24941.1","game":"4d23553babfe4277","source":"902f0e1532b24941","channel":"table","player":"pete","title":"Sneaky Pete: disarm traps, pit","roll":"❌ **Failure by 11** · Sneaky Pete: disarm traps, pit\n⏱️ Careful, 5 minutes\n🎲 **30** on 5d6 (very difficult): 6 6 6 6 6, needed **19** or less (69.5%)\n-# Specialist score 15 (DEX 12 +1 gloves) + 4 level","roll_was_hidden":false,"asides":["🛡️ If it springs: save breath for half"],"verdict":{"task":"trap","care":{"row":"careful","seconds":300},"rolled":"X","ruling":"X","outcomes":{"+":"The trap all but springs, then jams. Everyone is safe.","0":"The trap springs slowly, with warning enough to halve the damage.","X":"The trap springs, for full damage."},"table":{"row":["X","X","0","0","+","+"],"face":1},"thing":"pit","attempt":{"rogue":"882c9d21a16a458b.1","level":4,"moment":12},"damage":5,"damage_dice":"2d6","damage_ruled":null,"was_no_trap":false,"lifts_stumps":true},"words":"","settled":null,"at":1800000000,"told_title":null,"told_roll":null,"headline":"","is_shared":false,"buttons":[["Call its save","trap save","882c9d21a16a458b.1"]],"things":["pit"],"petition":null,"is_confided":false}');
INSERT INTO "secrets" VALUES(4,'3159e5a76e5345c1.1','4d23553babfe4277','3159e5a76e5345c1','pete',1,'{"id":"3159e5a76e5345c1.1","game":"4d23553babfe4277","source":"3159e5a76e5345c1","channel":"table","player":"pete","title":"Sneaky Pete: pick locks, chest","roll":"❓ **Sneaky Pete: pick locks, chest**\n/pick chest careful\nWhich is “chest”?","roll_was_hidden":true,"asides":[],"verdict":null,"words":"","settled":null,"at":1800000000,"told_title":null,"told_roll":null,"headline":"Which is “chest”?","is_shared":false,"buttons":[["iron chest","petition answer","0"],["A new one","petition answer","1"],["Refuse","petition refuse",""]],"things":[],"petition":{"command":"pick","words":"chest careful","player":"pete","player_name":"pete","character":"882c9d21a16a458b.1","is_public":true,"topic":"thing","answers":["iron chest",""],"said":{}},"is_confided":false}');
INSERT INTO "secrets" VALUES(5,'bf5d52b6e6cf4f8e.1','4d23553babfe4277','bf5d52b6e6cf4f8e','pete',1,'{"id":"bf5d52b6e6cf4f8e.1","game":"4d23553babfe4277","source":"bf5d52b6e6cf4f8e","channel":"table","player":"pete","title":"A whisper from pete","roll":"🤫 **A whisper from pete**\nI pocket the ring","roll_was_hidden":true,"asides":[],"verdict":null,"words":"","settled":null,"at":1800000000,"told_title":null,"told_roll":null,"headline":"I pocket the ring","is_shared":false,"buttons":[],"things":[],"petition":null,"is_confided":true}');
CREATE TABLE servers (
	id TEXT NOT NULL, 
	default_game TEXT NOT NULL, 
	rules_revision TEXT, 
	gm_role TEXT, 
	bindings TEXT NOT NULL, 
	removed_at BIGINT, 
	has_bot BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES('play','4d23553babfe4277','15a811cedfe346ffaef1348b15e6cce4',NULL,'{"table":"4d23553babfe4277"}',NULL,0);
CREATE TABLE things (
	game TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	public_key TEXT NOT NULL, 
	public_name TEXT NOT NULL, 
	lock TEXT, 
	trap TEXT, 
	is_prepared BOOLEAN DEFAULT 0 NOT NULL, 
	nicknames TEXT, 
	PRIMARY KEY (game, "key"), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "things" VALUES('4d23553babfe4277','postern','postern','postern','postern','{"state":"open","difficulty":null,"kind":"","note":"","oiled":false,"stumped":{},"waiting":null,"known_to":null}',NULL,0,NULL);
INSERT INTO "things" VALUES('4d23553babfe4277','gate','gate','gate','gate','{"state":"locked","difficulty":null,"kind":"","note":"","oiled":false,"stumped":{"882c9d21a16a458b.1":{"rogue":"882c9d21a16a458b.1","level":4,"moment":10}},"waiting":null,"known_to":null}',NULL,0,NULL);
INSERT INTO "things" VALUES('4d23553babfe4277','pit','pit','pit','pit',NULL,'{"state":"armed","difficulty":null,"damage":"2d6","note":"","waiting":"902f0e1532b24941.1","known_to":null,"save":"breath for half","is_absent":false,"save_effect":"for half"}',1,NULL);
INSERT INTO "things" VALUES('4d23553babfe4277','iron chest','iron chest','','','{"state":"locked","difficulty":null,"kind":"dwarven","note":"key in the font","oiled":false,"stumped":{},"waiting":null,"known_to":null}',NULL,1,NULL);
CREATE INDEX log_by_player ON log (player, game, number);
CREATE INDEX log_by_call ON log (call) WHERE call IS NOT NULL;
CREATE INDEX log_by_game ON log (game, number);
CREATE INDEX ix_games_server ON games (server);
CREATE INDEX ix_rule_revisions_game ON rule_revisions (game);
CREATE INDEX rule_revisions_by_file ON rule_revisions (server, game);
CREATE UNIQUE INDEX characters_by_player ON characters (game, player, "key");
CREATE INDEX characters_in_play ON characters (game, active, player);
CREATE INDEX characters_by_name ON characters (game, "key");
CREATE UNIQUE INDEX secrets_by_id ON secrets (id);
CREATE INDEX secrets_in_inbox ON secrets (game, waiting, number);
CREATE INDEX secrets_by_player ON secrets (player, game);
CREATE INDEX secrets_by_source ON secrets (source, waiting, number);
CREATE INDEX ix_cards_expires ON cards (expires);
CREATE INDEX ix_cards_game ON cards (game);
CREATE UNIQUE INDEX journal_by_id ON journal (id);
CREATE INDEX journal_by_game ON journal (game, number);
COMMIT;
