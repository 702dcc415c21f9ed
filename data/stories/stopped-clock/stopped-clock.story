"The Stopped Clock"

The story headline is "A judge is dead, and everyone knows exactly when."
The story colour is "#c9a24b".
The story is set in a victorian manor.

When play begins, say "Snow has shut the road to Blackmere, and Judge Vane lies dead at his desk. His heart, says the doctor, at ten past eleven: the clock fell with him and stopped. The whole household was at cards by then, which is convenient for all of them. You are Inspector Rook. You came for dinner, and you have until the road opens."

Chapter 1 - The house

The player is a woman called Rook. She is in the Hall. She carries a notebook.
The description of the notebook is "Three names: the nephew, the housekeeper, the doctor. You will want a cause, a time and a reason before you underline one."

The Hall is a room. "Wet coats steam along the wall. Someone has stopped pretending to play the piano, and the whole house is listening to you."
The Hall looks like "entrance hall".
The Library is west of the Hall. "They have carried him out and left everything else. The fire has sunk to ash, and the chair is still pushed back from the desk."
The Drawing Room is east of the Hall. "Last night's hands lie face down on the card table. Nobody has cared to finish the rubber."
The Conservatory is south of the Drawing Room. "Snow presses on the glass. It is warm here, and smells of earth."
The Kitchen is north of the Hall. "The range is lit and the kettle is on, as it has been since midnight."
The Landing is above the Hall. "A cold corridor. The judge slept at one end, and kept his guests at the other."
The Guest Room is east of the Landing. "The doctor's room. The bed has not been slept in."
The Guest Room looks like "bedroom".
The bedroom door is a locked door. It is west of the Landing and east of the Master Bedroom.
The description of the Master Bedroom is "A narrow bed, a Bible, and a view of the snow. He allowed himself no more than he allowed anyone else."

Chapter 2 - The household

Edmund is a man in the Drawing Room. "The judge's nephew, and his heir. He has bitten his nails to the quick."
Mrs Orme is a woman in the Kitchen. "Thirty years the housekeeper. Her eyes are red, and her back is straight."
Dr Lisle is a man in the Conservatory. "The judge's physician and oldest friend. He is pinching dead leaves from the geraniums."
Understand "nephew" as Edmund. Understand "housekeeper" as Mrs Orme. Understand "doctor" as Dr Lisle.

The murderer is Dr Lisle. It is a secret that Dr Lisle is the murderer.

Edmund says "I know how it looks. I get the house, and I hate the house."
Edmund says "I feel better for having told you. Is that usual?" when the player knows the errand.
Mrs Orme says "He would never let that clock run down. Never once."
Dr Lisle says "I warned him for years, Inspector. Port and temper."
Dr Lisle says "You have been very busy for a dinner guest." when the player knows the poison.

Chapter 3 - The cause

The desk is a supporter in the Library. "Blotter, inkstand, and a ring where a glass stood too long."
The glass is on the desk. "A last swallow of port, with a grey sediment."
The glass looks like "wine glass".
The dresser is a supporter in the Kitchen. The spirit bottle is on the dresser. "Surgical spirit, kept for burns."
The doctor's bag is a locked container in the Guest Room. It is fixed in place. "Black leather, with a lock that would not stop a child."
The doctor's bag looks like "suitcase".
The phial and the test papers are in the doctor's bag.
The description of the phial is "Tincture of foxglove, dispensed on Monday. A month's supply, by the label. It is empty."
The phial looks like "bottle". The test papers look like "papers".
The description of the test papers is "Strips for finding alkaloids. They want wetting with spirit."
The dressing table is a supporter in the Master Bedroom. The hatpin is on the dressing table. "His late wife's. Six inches of good steel."
The hatpin looks like "pen". The desk looks like "writing desk".

To pick the doctor's bag with the hatpin:
    the doctor's bag must be locked;
    now the doctor's bag is open;
    understand "pick lock", "unlock [the doctor's bag] with [the hatpin]";
    say "A turn, a lift, a click. It is not in the manual, but neither is murder at dinner."

The poison is a clue. "There was foxglove in the port, enough for three judges."

To test the glass:
    the player must have the test papers, or say "You would need a chemist's test papers. A doctor might carry some.";
    the player must have the spirit bottle, or say "The papers must be wetted with spirit.";
    now the player knows the poison;
    say "You wet a strip and touch it to the dregs. It goes green, then a deep and steady blue."

Chapter 4 - The time

The clock is in the Library. It is fixed in place. "It lies by the fender with its glass starred. The hands say ten past eleven."
The clock looks like "mantel clock".
The flowerpot is in the Conservatory. It is fixed in place. "The soil in this one has been pressed down with a thumb."
The flowerpot looks like "potted plant".
The winding key is hidden in the flowerpot. The description of the winding key is "Brass, with earth in its barrel."

The true hour is a clue. "The clock was stopped before half past ten, and its hands were pushed on. Nobody was at cards then."

To wind the clock with the winding key:
    now the player knows the true hour;
    say "The movement shudders and takes up where it left off. The hands crawl to the half hour, and it strikes: one stroke, then at the hour, eleven. A striking train keeps its own count, whatever is done to the hands. This clock never reached eleven last night."

The errand is a secret. "At a quarter past ten Edmund saw the doctor carry the port into the library himself."
Edmund knows the errand.
Edmund keeps the errand secret until Edmund is reassured: "I was at cards. We were all at cards. I have nothing else to say."
Edmund says "I was behind the coats, getting up the nerve to ask for money. Quarter past ten. Lisle went by with the port, and he never carries anything." about the errand.

The grate is in the Library. It is fixed in place. "Someone has burnt papers here, and been in too much of a hurry."
The grate looks like "fireplace".
The scorched note is hidden in the grate.
The description of the scorched note is "A moneylender's demand for four hundred pounds, addressed to Edmund. Across it, in the judge's hand: 'Paid. Do not tell the young fool.'"
The scorched note looks like "letter".

After showing the scorched note to Edmund:
    now Edmund is reassured;
    say "He reads it twice, and sits down.";
    Edmund says "He paid it? I thought you would hang me with that debt. Ask me whatever you like."

Chapter 5 - The reason

Mrs Orme carries the bedroom key. The bedroom key unlocks the bedroom door.

After showing the winding key to Mrs Orme:
    now the player has the bedroom key;
    Mrs Orme says "That lives on his watch chain. In a flowerpot? Then it was no accident.";
    say "She works a key off her ring and presses it into your hand."

The strongbox is a locked container in the Master Bedroom. It is fixed in place. "Four brass wheels, each with ten numbers."
The strongbox looks like "safe".
The ledger is in the strongbox. "The accounts of the cottage hospital, audited in red ink."
The ledger looks like "book".
The ledger reveals the missing money.
The missing money is a clue. "Dr Lisle has taken nine thousand pounds from the hospital fund. The judge had given him until Monday to confess."

The anniversary is a secret. "The judge married in 1887, and used that number for everything."
Mrs Orme knows the anniversary.
Mrs Orme keeps the anniversary secret until the Master Bedroom is searched: "His private affairs are private, Inspector."
Mrs Orme says "The box? Eighteen eighty-seven, the year he married. He thought nobody knew he was sentimental." about the anniversary.

After going to the Master Bedroom, now the Master Bedroom is searched.

To dial the strongbox:
    the strongbox must be locked;
    the player must know the anniversary, or say "Ten thousand numbers. Someone in this house will know which.";
    now the strongbox is open;
    understand "unlock [the strongbox]";
    say "One, eight, eight, seven. The lid lifts."

Chapter 6 - The end

To accuse a person:
    the player must know the poison, or say "So far there is no crime. First find what killed him.";
    it is harmful;
    it is talk;
    now the person is accused;
    say "You close your notebook, and ask [the person] to sit down."

The objective is "Name the murderer" when the player knows the poison and the true hour and the missing money and the errand.
The objective is "Find out why anyone wanted him dead" when the player knows the poison and the true hour and the errand.
The objective is "Find out who went into the library, and what killed him" when the player knows the true hour.
The objective is "Look over the library, and find out whether the clock tells the truth".

The story ends in victory saying "Ten past ten" when Dr Lisle is accused and the player knows the true hour and the missing money and the errand:
    "You give him the port, the clock and the ledger, in that order. He listens as he would to a chest. 'He offered me until Monday,' he says. 'He thought that was mercy.' Outside, someone has begun to shovel the drive."

The story ends in defeat saying "Not proven" when Dr Lisle is accused and the player does not know the true hour, or Dr Lisle is accused and the player does not know the missing money, or Dr Lisle is accused and the player does not know the errand:
    "He asks, gently, when he is supposed to have done it, and why, and who saw him. You cannot answer all three. By the time the road opens, there is a fresh fire in every grate."

The story ends in defeat saying "The wrong name" when Edmund is accused or Mrs Orme is accused:
    "The jury is out for eleven minutes, and acquits. Dr Lisle sends you a kind note from Lisbon."
