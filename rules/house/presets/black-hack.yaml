# Only the mechanics and classes are that game's. The tasks, locks and clock are ours.
credit: "The Black Hack, first edition, is by David Black. rollunder is not affiliated with it."
replaces: [armor, classes, races, specialist_scores, saves, advancement]

attributes: [str, dex, con, int, wis, cha]
ties_succeed: false
level_bonus: never
saves_add_level: false
foe_hit_dice: above_level
agility: none

armor: {none: 0, gambeson: 0, leather: 0, chain: 0, plate: 0}

classes:
  warrior: {}
  thief: {}
  cleric: {abilities: [turn undead], spells: late}
  conjurer: {spells: yes}

other_names:
  warrior: [fighter]
  conjurer: [magic-user, mage, wizard]

tasks:
  sneak: {armor: false}
  hide: {armor: false}
  climb: {armor: false}
  pick pockets: {armor: false}
  swim: {armor: false}

saves:
  poison: con
  disease: con
  death: con
  constriction: str
  breath: dex
  trap: dex
  spell: int
  illusion: wis
  charm: cha

finesse:
  dice: d20
  tasks:
    disguise: {dice: none}
    poison: {dice: none}

combat:
  attacks: checks
  monster_die: d8
  xp: none
  xp_for_gold: 0

advancement:
  warrior: {hit_die: d10, hit_dice: 1+4 2+4 3+4 4+4 5+4 6+4 7+4 8+4 9+4 10+4}
  thief: {hit_die: d6, hit_dice: 1+4 2+4 3+4 4+4 5+4 6+4 7+4 8+4 9+4 10+4}
  cleric: {hit_die: d8, hit_dice: 1+4 2+4 3+4 4+4 5+4 6+4 7+4 8+4 9+4 10+4}
  conjurer: {hit_die: d4, hit_dice: 1+4 2+4 3+4 4+4 5+4 6+4 7+4 8+4 9+4 10+4}
