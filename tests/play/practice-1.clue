sleuth clue 1
edition: simpsons
players: Ann (5), Ben (4), Cleo (4), Dev (5)
pawns: Lisa, Smithers, Homer, Bart
me: Ann
hand: Lisa, Extend-O-Glove, Slingshot, Plutonium Rod, The Simpson House

Ann suggests Krusty, Poisoned Donut, Krustylu Studios; Cleo shows Krustylu Studios
Ben suggests Lisa, Poisoned Donut, Nuclear Power Plant; Cleo refutes
Cleo moves 6 toward Nuclear Power Plant
Dev moves 7 toward The Simpson House
Ann suggests Krusty, Poisoned Donut, Kwik-E-Mart; Cleo shows Kwik-E-Mart
Ben suggests Krusty, Necklace, Kwik-E-Mart; Cleo refutes
Cleo suggests Krusty, Slingshot, Nuclear Power Plant; Dev refutes
Dev suggests Marge, Saxophone, The Frying Dutchman; Ben refutes
Ann suggests Marge, Necklace, The Android's Dungeon; Ben shows Marge
