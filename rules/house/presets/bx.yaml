# The checks, saves, skills, searching and XP are that game's figures. Forcing, swimming, disguise,
# the failure table and the clock are ours.
credit: >-
  The 1981 Basic and Expert rules are by Tom Moldvay, David Cook and Steve Marsh; the figures are
  as Gavin Norman's Old-School Essentials SRD gives them. rollunder is not affiliated with either.
replaces: [armor, classes, races, specialist_scores, tasks, saves, advancement]

naturals: true
level_bonus: never
saves_add_level: false
foe_hit_dice: none
first_level_spells: false
agility: none

armor: {none: 0, leather: 0, chain: 0, plate: 0}

classes:
  fighter: {}
  cleric: {spells: late}
  magic-user: {spells: yes}
  thief: {}
  dwarf: {}
  elf: {spells: yes}
  halfling: {}

other_names:
  death: [poison, venom, death ray, disease]
  paralysis: [petrification, petrify, stone, turn to stone, paralyzation, paralysation, paralyze,
              paralyse, hold person, gaze]
  wands: [magic wand, magic wands]
  spells: [rod, staff, staves, magic, charm, sleep, fear, fireball, lightning bolt, polymorph]

tasks:
  climb:
    dice: d100
    scores: {thief: 87 88 89 90 91 92 93 94 95 96 97 98 99 99}
  find traps:
    dice: d100
    scores: {thief: 10 15 20 25 30 40 50 60 70 80 90 95 97 99}
  disarm traps:
    dice: d100
    scores: {thief: 10 15 20 25 30 40 50 60 70 80 90 95 97 99}
  listen:
    dice: d6
    scores: {thief: 2 2 3 3 3 3 4 4 4 4 5 5 5 5, dwarf: 2, elf: 2, halfling: 2, anyone: 1}
  hide:
    dice: d100
    scores: {thief: 10 15 20 25 30 36 45 55 65 75 85 90 95 99}
  sneak:
    dice: d100
    scores: {thief: 20 25 30 35 40 45 55 65 75 85 95 96 98 99}
  pick locks:
    dice: d100
    scores: {thief: 15 20 25 30 35 45 55 65 75 85 95 96 97 99}
  pick pockets:
    dice: d100
    scores: {thief: 20 25 30 35 40 45 55 65 75 85 95 105 115 125}
  search:
    dice: d6
    scores: {elf: 2, anyone: 1}
  force: str
  swim: str
  disguise: cha

saves:
  death:
    roll: at least
    scores:
      fighter: {1: 12, 4: 10, 7: 8, 10: 6, 13: 4}
      cleric: {1: 11, 5: 9, 9: 6, 13: 3}
      magic-user: {1: 13, 6: 11, 11: 8}
      thief: {1: 13, 5: 12, 9: 10, 13: 8}
      dwarf: {1: 8, 4: 6, 7: 4, 10: 2}
      elf: {1: 12, 4: 10, 7: 8, 10: 6}
      halfling: {1: 8, 4: 6, 7: 4}
  wands:
    roll: at least
    scores:
      fighter: {1: 13, 4: 11, 7: 9, 10: 7, 13: 5}
      cleric: {1: 12, 5: 10, 9: 7, 13: 5}
      magic-user: {1: 14, 6: 12, 11: 9}
      thief: {1: 14, 5: 13, 9: 11, 13: 9}
      dwarf: {1: 9, 4: 7, 7: 5, 10: 3}
      elf: {1: 13, 4: 11, 7: 9, 10: 7}
      halfling: {1: 9, 4: 7, 7: 5}
  paralysis:
    roll: at least
    scores:
      fighter: {1: 14, 4: 12, 7: 10, 10: 8, 13: 6}
      cleric: {1: 14, 5: 12, 9: 9, 13: 7}
      magic-user: {1: 13, 6: 11, 11: 8}
      thief: {1: 13, 5: 11, 9: 9, 13: 7}
      dwarf: {1: 10, 4: 8, 7: 6, 10: 4}
      elf: {1: 13, 4: 11, 7: 9, 10: 8}
      halfling: {1: 10, 4: 8, 7: 6}
  breath:
    roll: at least
    scores:
      fighter: {1: 15, 4: 13, 7: 10, 10: 8, 13: 5}
      cleric: {1: 16, 5: 14, 9: 11, 13: 8}
      magic-user: {1: 16, 6: 14, 11: 11}
      thief: {1: 16, 5: 14, 9: 12, 13: 10}
      dwarf: {1: 13, 4: 10, 7: 7, 10: 4}
      elf: {1: 15, 4: 13, 7: 10, 10: 8}
      halfling: {1: 13, 4: 10, 7: 7}
  spells:
    roll: at least
    scores:
      fighter: {1: 16, 4: 14, 7: 12, 10: 10, 13: 8}
      cleric: {1: 15, 5: 12, 9: 9, 13: 7}
      magic-user: {1: 15, 6: 12, 11: 8}
      thief: {1: 15, 5: 13, 9: 10, 13: 8}
      dwarf: {1: 12, 4: 10, 7: 8, 10: 6}
      elf: {1: 15, 4: 12, 7: 10, 10: 8}
      halfling: {1: 12, 4: 10, 7: 8}

finesse:
  dice: d20
  tasks:
    disguise: {dice: none}
    poison: null



combat:
  naturals: true
  modifiers: {1: -3, 4: -2, 6: -1, 9: 0, 13: 1, 16: 2, 18: 3}
  melee: str
  aim: dex
  hardiness: con
  monster_die: d8
  monster_bonus: {0: 0, 2: 1, 3: 2, 4: 3, 5: 4, 6: 5, 7: 6, 8: 7, 10: 8, 12: 9, 14: 10, 16: 11,
                  18: 12, 20: 13, 22: 14}
  plus_is_a_die: true
  monsters_save_as: fighter
  xp: {0: 5, 1: 10, 2: 20, 3: 35, 4: 75, 5: 175, 6: 275, 7: 450, 8: 650, 9: 900, 11: 1100,
       13: 1350, 17: 2000, 21: 2500}
  xp_with_plus: {0: 5, 1: 15, 2: 25, 3: 50, 4: 125, 5: 225, 6: 350, 7: 450, 8: 650, 9: 900,
                 11: 1100, 13: 1350, 17: 2000, 21: 2500}
  xp_for_each_more: 250
advancement:
  fighter:
    attack: {1: 0, 4: 2, 7: 5, 10: 7, 13: 9}
    hit_die: d8
    hit_dice: 1 2 3 4 5 6 7 8 9 9+2 9+4 9+6 9+8 9+10
    xp: 0 2000 4000 8000 16000 32000 64000 120000 240000 360000 480000 600000 720000 840000
  cleric:
    attack: {1: 0, 5: 2, 9: 5, 13: 7}
    hit_die: d6
    hit_dice: 1 2 3 4 5 6 7 8 9 9+1 9+2 9+3 9+4 9+5
    xp: 0 1500 3000 6000 12000 25000 50000 100000 200000 300000 400000 500000 600000 700000
  magic-user:
    attack: {1: 0, 6: 2, 11: 5}
    hit_die: d4
    hit_dice: 1 2 3 4 5 6 7 8 9 9+1 9+2 9+3 9+4 9+5
    xp: 0 2500 5000 10000 20000 40000 80000 150000 300000 450000 600000 750000 900000 1050000
  thief:
    attack: {1: 0, 5: 2, 9: 5, 13: 7}
    hit_die: d4
    hit_dice: 1 2 3 4 5 6 7 8 9 9+2 9+4 9+6 9+8 9+10
    xp: 0 1200 2400 4800 9600 20000 40000 80000 160000 280000 400000 520000 640000 760000
  dwarf:
    attack: {1: 0, 4: 2, 7: 5, 10: 7}
    hit_die: d8
    hit_dice: 1 2 3 4 5 6 7 8 9 9+3 9+6 9+9
    xp: 0 2200 4400 8800 17000 35000 70000 140000 270000 400000 530000 660000
  elf:
    attack: {1: 0, 4: 2, 7: 5, 10: 7}
    hit_die: d6
    hit_dice: 1 2 3 4 5 6 7 8 9 9+2
    xp: 0 4000 8000 16000 32000 64000 120000 250000 400000 600000
  halfling:
    attack: {1: 0, 4: 2, 7: 5}
    hit_die: d6
    hit_dice: 1 2 3 4 5 6 7 8
    xp: 0 2000 4000 8000 16000 32000 64000 120000
