Every kind of line in format 1: never edit this file.
sleuth clue 1
edition: simpsons
rename: The Simpson House = Chez nous
rules: everyone-refutes, accuse-anywhere
players: Zoé (4), Ben (4), Mary Jane (4), Dev (3)
pawns: Lisa, Krusty, Homer, Bart
face up: Smithers
face down: 2
me: Zoé
hand: Lisa, Necklace, Kwik-E-Mart, Burns Manor

Ben suggests Homer, Slingshot, Krustylu Studios; Dev refutes  # a comment
Mary Jane suggests Marge, Necklace, Burns Manor; Zoé shows Necklace; Ben refutes
Dev suggests Bart, Plutonium Rod, Chez nous; nobody refutes
Ben suggests Krusty, Saxophone, Nuclear Power Plant; Mary Jane passes; unseen
Dev suggests Krusty, Poisoned Donut, Kwik-E-Mart; Ben skipped; Zoé refutes
zoe krusty gant de boxe bowling mary gant
Ben soupçonne Homer, Beignet, Donjon de l’Androïde ; Dev réfute.
Mary Jane accuses Bart, Saxophone, The Simpson House; wrong
face-down has Springfield Retirement Castle
envelope lacks Poisoned Donut, Slingshot
Ben has one of The Frying Dutchman, Saxophone
Mary Jane forgot Slingshot
Dev forgot
Zoé moves to Kwik-E-Mart
Ben moves 7 toward Burns Manor
