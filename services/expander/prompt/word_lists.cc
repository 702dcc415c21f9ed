// The words that the reader knows beyond WordNet and the facts. Model-labelled.
//
// A line is "LIST [VALUE]: word, word". Nouns are in the singular, and verbs in their base form.
// Hyphens count as spaces. Where a word is twice in one list, the first counts.
namespace diorama::expander {

extern const char kWordLists[];
const char kWordLists[] = R"(
# ---- Determiners
filler: please, very, really, quite, rather, fairly, also, too, then, exactly, about, roughly, approximately, just about
filler: at least, at most, up to, no more than, no fewer than, no less than, at all, in total, in all, altogether, there, here
filler: me, i, i'd, i'm, we, we'd, us, you, you'll, let's, lets, kindly, can you, could you, can i, would you, want to, like to
filler: further, farther, slightly, somewhat, so, such, even, still, well, now, currently, however, additionally, finally
filler: in addition, as well, of course, for example, e.g, i.e, etc, maybe, perhaps, own, same, itself, themselves, respectively
filler: most of, much of, up, down, out, back to, flush, away, scene of, interior of, indoors, not only, most, less, ever
article: a, an
definite: the, this, that, these, those, said
possessive: its, their, his, her, my, our, your, whose
number 0: zero
number 1: one
number 2: two
number 3: three
number 4: four
number 5: five
number 6: six, half a dozen, half dozen
number 7: seven
number 8: eight
number 9: nine
number 10: ten
number 11: eleven
number 12: twelve, dozen
number 13: thirteen
number 14: fourteen
number 15: fifteen
number 16: sixteen
number 17: seventeen
number 18: eighteen
number 19: nineteen
number 20: twenty
number 30: thirty
number 40: forty
number 50: fifty
number 60: sixty
number 70: seventy
number 80: eighty
number 90: ninety
number 100: hundred
amount 0: some, any, various, assorted, number of
amount 2: couple
amount 3: few, multiple, handful
amount 4: several
amount 8: many, lots, lot of, plenty, numerous, loads, countless, tons of
amount 24: dozens
offset 1: more than
offset -1: fewer than, less than
each: each, every, either, apiece
all: all, both
other: other, others, remaining, rest of, the rest
another: another, more, additional, extra
ordinal 1: first, 1st, former
ordinal 2: second, 2nd
ordinal 3: third, 3rd
ordinal 4: fourth, 4th
ordinal 5: fifth, 5th
ordinal 6: sixth, 6th
ordinal -1: last, final, latter
only: only, just, nothing but, nothing except, nothing except for, nothing other than, nothing more than, solely, empty except for, empty but for, bare except for, empty apart from, empty except
no: no, neither, not a single
pronoun it: it
pronoun them: them, they
pronoun each other: each other, one another

# ---- What joins phrases and clauses
relative: which, that, who
and: and, or, nor, plus, as well as, along with, together with, in addition to, and also, and then
and but: but, yet
clause: while, whilst, whereas, where, although, though, because, when, since, so that, meanwhile, if, whereupon
with: with, w/, full of, complete with, home to, such as, namely
without: without, w/o, except, except for, minus, free of, devoid of, get rid of, leave out, other than
without instead: instead of, rather than, in place of
not: not, never, don't, doesn't, shouldn't, isn't, aren't, won't, mustn't, cannot, can't, dont
of: of
for: for, as, like, despite, during, so as to, in order to, thanks to, due to, according to, in the style of, reminiscent of, worthy of
auxiliary exist: there is, there are, there's, there was, there were, there should be, there must be, there will be, there is also, there are also, here is, we have, you can see, you will find, you'll find, you see, you find
auxiliary be: is, are, was, were, be, been, being, am, should, must, will, would, could, might, may, shall, can be, can also, can see, can find, do, does, it's, that's, they're, needs to, need to, has to, have to, ought to, appears to, seems to, appear to, seem to

# ---- Places. The value is a relation's label, or a word that placing.cc makes one of.
preposition on: on, onto, upon, atop, on top of, ontop of, on to, on the top of
preposition in: in, inside, within, into, inside of, among, amid, throughout
preposition at: at
preposition to: to, through
preposition from: from, off
preposition under: under, underneath, beneath, below, below to
preposition above: above, directly above, high above
preposition over: over
preposition next_to: next to, right next to, beside, besides, right beside, by, right by, alongside, adjacent to, adjacent, outside, outside of, flush with, connected to, level with, aligned with, parallel to, perpendicular to, next, side by side with, leading to, opening onto, opens onto, opening into, opens into
preposition near: near, near to, close to, close by, nearby, nearest, closest to, closer to, not far from, within reach of, in reach of, within easy reach of, in the vicinity of, beyond, past
preposition against: against, up against, right against
preposition along: along
preposition across: across
preposition around: around, all around, all round
preposition between: between, in between
preposition in_front_of: in front of, infront of, right in front of, before, ahead of
preposition behind: behind, in back of, right behind
preposition left_of: left of
preposition right_of: right of
preposition far_from: far from, away from, far away from, apart from, farthest from, furthest from
preposition faces: towards, toward, looking at, pointing at, pointed at, aimed at
preposition across_from: opposite, opposite to, opposite of, opposite from, across from, across the room from
adverbial on: on top, atop, ontop
adverbial in: inside, within
adverbial under: underneath, beneath, below, underfoot
adverbial above: above
adverbial overhead: overhead, from above
adverbial near: nearby, close by, near by, within reach, within easy reach, at hand, close at hand
adverbial next_to: adjacent, alongside, beside
adverbial around: around, all around
adverbial in_front_of: in front
adverbial behind: behind
adverbial across_from: opposite, across, across the room
adverbial between: between, in between
adverbial to left: further left, farther left
adverbial to right: further right, farther right
adverbial in middle: centrally, center stage, centre stage, front and center, front and centre
adverbial together: side by side, together, back to back, end to end
adverbial face_to_face: face to face
adverbial row: in a row, in a line, in line, in rows, in a straight line, in a neat row
adverbial stacked: in a stack, in a pile
adverbial only: nothing else, nothing more, no other furniture, and that's all, and that's it, nothing at all
adverbial storey 1: upstairs
adverbial storey 0: downstairs

# ---- Verbs, by what they say of their subject and object
verb place: sit, stand, lie, lay, rest, position, locate, situate, arrange, set, tuck, nestle, perch, push, pull, park, run, extend
verb place: stretch, go, find, see, keep, scatter, spread, strew, install, angle, align, orient, turn, wait, remain, appear, sleep, glow
verb place: fit, slide, squeeze, wedge, stay, live, reside, loom, tower, rise, group, cluster, gather, distribute, organize, organise, leave, toss, throw, stream, filter, shine, fall, emerge
verb put: put, place, add, make me, give me, show me, generate, build, design, imagine, want, need, draw, render, picture, visualize, describe
verb have: have, feature, include, boast, comprise, consist, furnish, equip, showcase, present, sport, incorporate, outfit, house, accommodate, stock, come, get, use, require
verb hold: hold, support, display, carry, bear, heat, show, host, exhibit, cradle
verb contain: contain, store
verb on: decorate, adorn, clutter, top, cover, layer, drape, cushion, crown, dress, load, heap, grace, litter, accent
verb in: occupy, fill, take, dominate
verb around: surround, circle, encircle, ring, enclose
verb sides: flank, frame, bookend, sandwich
verb faces: face, overlook
verb next_to: accompany, pair, adjoin, join, border, touch, abut, neighbour, neighbor, complement, hug, meet
verb along: line, span
verb hang: hang, mount, suspend, affix, fix, attach, dangle, pin, bolt, float, fasten, nail
verb stack: stack, pile
verb lean: lean, prop, back
verb centre: center, centre, revolve, focus
verb anchor: anchor
verb light: illuminate, light, brighten, define, highlight, warm, soften
verb make: make, upholster, paint, finish, craft, construct, carve, clad, colour, color, stain, tile, panel, wrap, deck, measure, look, feel, seem, shape, style
verb bar: lack, exclude, remove, omit, skip, avoid
verb comment: create, provide, offer, give, complete, allow, enhance, bring, lend, evoke, exude, radiate, invite, facilitate, ensure
verb comment: seat, serve, cast, reflect, indicate, suggest, contribute, promote, encourage, maximize, maximise, emphasize, combine, blend, tie, balance, match, form, contrast, act, function, double, help, enable, convey, inspire, welcome, embrace, capture
# Finite, though they look like participles; and the reverse; and nouns that are oftener verbs.
past finite: stood, sat, had, rose, ran, took
past participle: set, put, spread
past verb: sit, lie, rest, hang, lay, face, line, flank, surround, hold, feature, lean, run, have, support, occupy, circle, span, fill, add, complete, offer

# ---- Nouns that stand for their members
collective pair: pair
collective row: row, line
collective stacked: stack, pile
collective set: set, group, collection, bunch, cluster, array, assortment, variety, selection, series, range, total, mix, arrangement, heap
collective three: trio
# A bare plural of these is two.
twos: nightstand, bedside table, side table, end table, speaker, lamp, monitor, sink, pillow, armchair, double, twin, dual
paired: reading glasses, eyeglasses, spectacles, chopstick, tong, headphone, scissors, scissor, shoe, boot, slipper, sneaker, glove, sock, sunglasses, binoculars, pliers, earbud, skate, ski, jeans, trousers, earphone, goggles, sandal, heel

# ---- Parts of a thing or of the room. A second word is what it is a part of.
part left: left
part right: right
part side: side, flank
part end: end
part foot: foot
part head: head, headboard
part front: front
part back: back, rear
part middle: middle, center, centre, heart, midst
part corner: corner
part edge: perimeter, periphery, length
part top: top, surface, lid, edge, ledge, rim, arm, armrest, mantel, mantelpiece
part top table: tabletop
part top desk: desktop
part top counter: countertop, worktop
part inside: inside
part under: base, bottom, underside
part row: row
# Things that are parts where they have an owner: "its top shelf".
inner inside: shelf, drawer, compartment, cubby, tier, level, rack
inner top: cushion, seat, mattress, pillow, burner
side left: left, left hand, lefthand
side right: right, right hand, righthand
side back: back, far, rear, farthest, furthest
side front: front
side long: long, longer, longest
side short: short, shorter, shortest, narrow
side opposite: opposite, opposing, facing
side north: north, northern
side south: south, southern
side east: east, eastern
side west: west, western
# What a thing is made up of. A value lists the only things of which it is so.
component: drawer, handle, knob, leg, top, frame, door, compartment, cubby, headboard, footboard, armrest, backrest, arm, back, base
component: wheel, caster, shade, lampshade, lid, tier, upholstery, finish, trim, accent, detail, edge, surface, faucet, tap, hardware
component: burner, seat, stem, front, cover, canopy, post, carving, stitching, slat, rail, hinge, lining, foot, panel, side, pattern, storage
component shelving bookshelf bookcase cabinet wardrobe stand rack unit cart nightstand cupboard closet shelf table: shelf
component bed crib cot: curtain, drape, netting, mattress, sheet, bedding, linen, bedspread, bed linen
component counter island vanity: countertop, worktop, tabletop
component table desk: tabletop, desktop
built-in: built in, integrated, inbuilt, embedded, inset
shell wall: wall, wallpaper, panelling, paneling, brickwork
shell floor: floor, flooring, ground, floorboard, carpeting, floor tile, parquet
shell ceiling: ceiling, roof, rafter
shell door: door, doorway, entrance, entry, exit, entrance door, threshold
shell window: window, sill, windowsill, window sill, skylight, bay window, picture window

# ---- Places. A value is the place that the words mean, where the facts do not know them.
room: room, space, chamber, quarters, interior, scene, retreat, haven, sanctuary
room game room: gaming room, gaming den, games room, rec room, recreation room, entertainment room, man cave
room bathroom: en suite, ensuite, powder room, half bath
room living room: lounge area, living area, living space, sitting area, family room
room dining room: dining area, dining space, dining nook
room home theater: home cinema, media room
room sunroom: open air room
room home office: workspace, work space
zone: kitchenette, area, nook, zone, section, spot
building: house, home, apartment, flat, cottage, bungalow, mansion, villa, building, townhouse, condo, farmhouse, manor, penthouse, duplex
storey: storey, story, floor, level, storeyed, storied, stories, deck
level 0: ground, main, bottom, lowest
level 1: upper, middle
level 1000: top, topmost, highest, uppermost
level -1: basement, cellar, underground, lower
# What a number may count before a noun, and the room that it then stands for.
counted: seater, seat, drawer, burner, tier, door, piece, person, shelf, light, arm, leg, legged, storey, story, floor, level, panel, step, cube, player, poster, star
counted bedroom: bedroom, bed
counted bathroom: bathroom, bath
counted room: room

# ---- What is no thing
idea: atmosphere, ambiance, ambience, feel, feeling, vibe, mood, look, touch, sense, style, theme, aesthetic, design, layout, setup, set up
idea: arrangement, setting, environment, charm, elegance, comfort, warmth, texture, character, personality, appeal, flair, energy, experience
idea: functionality, convenience, access, view, use, purpose, option, focal point, centerpiece, centrepiece, statement, contrast, balance
idea: color, colour, tone, hue, palette, scheme, shade, pop, splash, hint, glow, sunlight, daylight, sunshine, moonlight, shadow, illumination
idea: seating, storage, decor, décor, lighting, item, object, thing, stuff, element, essential, belonging, necessity, furnishing, clutter
idea: finish, upholstery, pattern, detail, accent, way, place, background, foreground, distance, angle, direction, position, size, shape, time
idea: work, play, reading, relaxation, entertainment, activity, gathering, conversation, movement, flow, air, nature, life, interest, rest
idea: everything, something, anything, nothing, someone, everyone, anyone, people, guest, family, visitor, user, owner, occupant, inhabitant, circle, grid, refreshment
idea: night, day, evening, morning, dusk, pathway, walkway, path, ensemble, configuration, mess, order, symmetry, height, width, depth, ease
uncounted: light, art, furniture, equipment, food, greenery, music, water, sound, paint, paper, wood, fabric, stone, linen, decoration, exercise, gaming, display, support, heat
# Words that say nothing that a room could show.
mood: beautiful, lovely, nice, pretty, elegant, stylish, chic, sleek, cute, charming, attractive, stunning, gorgeous, tasteful, trendy, cool
mood: comfortable, comfy, inviting, welcoming, warm, cheerful, cheery, playful, bright, airy, sunny, sunlit, well lit, lit, vibrant, lively, colorful, colourful
mood: serene, tranquil, calm, peaceful, quiet, relaxing, relaxed, soothing, restful, functional, practical, efficient, versatile, convenient, useful, handy
mood: sturdy, solid, soft, plush, supportive, durable, heavy, heavy duty, powerful, fresh, ripe, perfect, ideal, great, good, fine, fun, dynamic, eclectic
mood: simple, basic, plain, standard, regular, ordinary, typical, single, lone, solitary, matching, identical, similar, different, separate, individual, dedicated, main
mood: exposed, decorative, polished, glossy, matte, shiny, brushed, freestanding, free standing, portable, personal, favourite, favorite, detailed, unique, sophisticated, refined
mood: well furnished, well equipped, well organized, well appointed, organized, organised, fully, open plan, open concept, attached, adjoining, connected, private, shared, indoor, cozy, cosy
mood: professional, creative, productive, intimate, formal, casual, traditional, contemporary, minimalist, minimalistic, ultramodern, dim, dimly, moody, somber, gloomy, ready, visible, present, available

# ---- Names
compound: olive oil, train set, pen set, tea set, tv set, dining set, drum set, knife set, tool set, paint set, swing set, ring light, grow light, night light, light fixture
compound: rubber duck, cat tree, play mat, play tent, ball pit, climbing frame, fiddle leaf fig, jade plant, snake plant, rubber plant, spider plant, gold fish
compound: plant stand, headphone stand, music stand, monitor stand, laptop stand, cake stand, guitar stand, speaker stand, book stand, display stand, hat stand, night stand
compound: bed frame, foot stool, foot rest, head board, paper towel holder, paper shredder, paper tray, glass of water, water glass, orange juice, iron board, pepper grinder, coffee grinder
compound: display cabinet, display shelf, display table, storage bin, storage box, storage cabinet, storage bench, storage unit, work table, work lamp, work desk, light bulb, soap bar, top hat
# The thing that a word is like, where the facts lack it or mean something else by it.
like tv stand: media console, tv console, media cabinet, media unit, tv unit, entertainment center, entertainment centre, entertainment unit, television stand, media stand, tv bench
like game console: gaming console, console unit, video game console
like console table: console, entry table, entryway table, vanity table, makeup table
like sideboard: buffet
like tv: screen, flatscreen, flat screen, telly
like computer: tower, pc tower, computer tower, gaming pc, desktop pc
like desk: workstation, work station, bureau, secretary desk
like wardrobe: closet
like cabinet: pantry, locker cabinet, storage unit, unit
like wall cabinet: medicine cabinet
like wall shelf: floating shelf
like bookshelf: book shelf, etagere
like nightstand: night stand, bedside cabinet
like bed: bed frame, mattress, queen bed, king bed
like armchair: sofa chair, club chair, accent chair, wingback, wingback chair, arm chair, reading chair, wing chair, lounger
like office chair: gaming chair, executive chair, ergonomic chair, computer chair, task chair
like pouf: bean bag, bean bag chair, beanbag chair, bean bag seat, foot stool, foot rest, footrest, pouffe
like side table: plant stand, accent table, speaker stand, lamp table
like plant: fig, fiddle leaf fig, palm, ficus, monstera, tree, snake plant, rubber plant, bamboo plant, floor plant
like potted plant: succulent, cactus, fern, herb, orchid, jade plant, spider plant, bonsai tree, bonsai plant, planter, flower pot, plant pot
like picture: print, art, wall art, photo, canvas print, art piece, piece of art, illustration, sketch
like blanket: throw, duvet, quilt, comforter, throw blanket
like book: novel, manual, journal, diary, album, dictionary, textbook, paperback, hardcover, guide, atlas, comic
like papers: report, brochure, letter, postcard, file, note, flyer, pamphlet, mail
like remote control: controller, gamepad, joystick
like headphones: headset, earphone
like telephone: smartphone, cell phone, mobile phone
like record player: turntable
like toy: rubber duck, puzzle, board game, game, train set, action figure, figurine, model, plushie, lego, rattle
like teddy bear: teddy, soft toy, plush toy, stuffed toy, plush animal
like rug: play mat, area rug
like tray: placemat, place mat, desk pad, mouse pad, mousepad, desk mat, sushi mat, platter
like table lamp: night light, ring light, nightlight, lava lamp
like pendant lamp: pendant, pendant light, grow light, hanging light
like ceiling light: light fixture
like wall lamp: wall light, wall sconce
like floor lamp: standing lamp, floor light
like cutting board: cooktop, hot plate, hob
like shower: shower cabin, shower cubicle, shower enclosure, shower booth
like trash can: trash bin, waste bin, garbage bin, waste basket, rubbish bin, litter bin
like box: storage bin, storage box, case, organizer, organiser
like partition: shoji screen, divider
like plate: coaster, saucer
like shovel: trowel
like candlestick: candlestick holder, candle holder
like light strip: led strip
like soap: soap bar
like salt shaker: pepper grinder, pepper mill, shaker, grinder
like furniture: climbing frame, play tent, tent, slide, ball pit, cat tree, structure, playhouse, puppet theater, puppet theatre, swing, tripod
# What a word is like in a room that has no such thing as it usually means.
otherwise dressing table: vanity
# Before an animal or a vehicle, these make it a toy.
toy teddy bear: plush animal, stuffed animal, plush toy, stuffed toy, plush, stuffed, cuddly
toy toy: toy, model, miniature, rubber, lego, wind up
toy rocking horse: rocking, ride on
toy ornament: figurine, porcelain
role played: dinosaur, robot, train, plane, airplane, dragon, unicorn, bear, rocket, house, castle, animal, car, horse, cat, dog, truck, boat, ship, fish
# Heads that leave the naming to the word before: "a pen set". Of components, those that give a thing its look.
empty-head: set, unit, kit, system, piece, combo, bar, loaf, slice, roll, top, finish, upholstery, cover, surface, tabletop, pattern, colour, color, shade, tone, hue
container: tray, platter, bowl, basket, box, bin, vase, jar, cup, mug, pot, crate, bucket, holder, hamper, bag, tub, glass, bottle, can, case, planter, container, pitcher
# Things of one role stand in for each other.
role general: toy, item, object, thing, piece, appliance, seat, instrument, fruit, tool, device, accessory, fixture
role special: step stool, console table, high chair, rocking chair, pool table, foosball table, poker table, roulette table, table tennis table, changing table, operating table, examination table
role whole: setup, set up, seating, arrangement, ensemble
role sofa: sofa, couch, loveseat, settee, sectional, futon
role tv: tv, television
role fridge: fridge, refrigerator
role bookshelf: bookshelf, bookcase
role rug: rug, carpet
role picture: picture, painting, artwork, print, art, poster, photograph
role wardrobe: wardrobe, armoire, closet
role bin: bin, wastebasket, trash can
role bath: bathtub, tub
role cushion: cushion, pillow
role stove: stove, range, cooker, oven
role sideboard: sideboard, buffet, credenza
role computer: computer, pc
role footstool: footstool, ottoman, pouf
role counter: counter, countertop
role sink: sink, basin, washbasin

# ---- Looks
colour #f4f3ef: white, snow white, pure white, off white, pearl
colour #1c1c1e: black, jet black, ebony, onyx
colour #8a8c8e: gray, grey
colour #55585b: charcoal, graphite, anthracite, gunmetal
colour #747a80: slate
colour #b9bcbf: silver, silvery
colour #c22b26: red, scarlet, crimson, ruby, cherry red
colour #a04a38: red brick, brick red
colour #7a1f2b: burgundy, maroon, wine red, oxblood
colour #e8791e: orange, tangerine
colour #b5532a: rust, burnt orange
colour #f0cf2e: yellow, lemon yellow, canary
colour #cfa91f: mustard, ochre
colour #e09a2b: amber
colour #d4af37: golden
colour #3c9147: green
colour #1f7a4d: emerald, forest green, hunter green, bottle green
colour #6b7a35: olive, olive green
colour #8fa883: sage, sage green
colour #9adbb5: mint, mint green
colour #8ccf35: lime green
colour #1f8589: teal
colour #3cc4c9: turquoise, aqua, cyan, aquamarine
colour #2f5fc4: blue, cobalt, royal blue, sapphire, azure
colour #1f3268: navy, navy blue, midnight blue, indigo
colour #8bbbe8: sky blue, baby blue, powder blue
colour #7a3fb0: purple, violet
colour #b59ddb: lavender, lilac, mauve
colour #6b2f63: plum, aubergine
colour #f08fb8: pink, blush, rose pink
colour #e3379b: magenta, fuchsia, hot pink
colour #f08a72: coral, salmon
colour #f5bf9b: peach, apricot
colour #7a4e2d: brown, chestnut, cognac
colour #4d3020: chocolate, espresso, mocha
colour #c29a6b: tan, camel, caramel, khaki
colour #d9c7a7: beige, sand, oatmeal
colour #f1e8d2: cream, ivory
colour #93857a: taupe
shade 0.4: light, pale, pastel
shade -0.35: dark, deep
# A material, and the colour that it has unless another is named.
material wood #8a5d38: wood, wooden, timber, hardwood, plywood
material wood #b08550: oak
material wood #5e3f28: walnut
material wood #d2ab72: pine, birch, maple, beech, ash, bamboo
material wood #6b3420: mahogany, rosewood
material wood #8a4a2b: cherry, cherry wood, cherrywood, teak, cedar, acacia
material glass: glass, crystal, transparent, clear, acrylic, mirrored
material metal: metal, metallic, aluminium, aluminum, tin, wire
material metal #b9bcbf: steel, stainless, stainless steel, chrome, nickel
material metal #38383a: iron, wrought iron, cast iron
material brass: brass, bronze
material gold: gold, gilded, gilt
material copper: copper
material stone: stone, granite, sandstone, limestone
material marble: marble
material concrete: concrete, cement
material brick: brick
material ceramic: ceramic, porcelain, china, stoneware, clay, enamel
material ceramic #b9623a: terracotta
material plastic: plastic, foam, resin, inflatable, molded, moulded
material leather: leather, suede
material velvet: velvet, velour
material fabric: fabric, upholstered, linen, cotton, wool, woollen, woolen, silk, cloth, mesh, tweed, fleece, cushioned, padded
material wicker: wicker, rattan, cane, jute, sisal, seagrass
material paper: paper, cardboard
shape round: round, circular
shape oval: oval, elliptical
shape square: square, cube, cubic
shape rectangular: rectangular, rectangle, oblong
shape hexagonal: hexagonal, hexagon
shape l-shaped: l shaped, l shape
pattern striped: striped, stripy, stripe
pattern checked: checked, checkered, chequered, plaid, tartan, gingham
pattern floral: floral, flowery
pattern dotted: dotted, spotted, polka dot
pattern geometric: geometric, patterned, kilim
# Over the usual width, height and depth.
size 0.6 0.6 0.6: tiny, mini, child sized, kid sized, child size
size 0.82 0.92 0.85: small, little, compact, petite, smaller
size 1.15 1.04 1.12: large, big, spacious, larger, bigger, generous
size 1.35 1.1 1.25: huge, giant, enormous, massive, oversized, extra large
size 1 1.15 1: tall, towering, taller
size 1 0.8 1: low, low profile, short
size 1.3 1 1: long, wide, broad
size 0.8 1 0.8: narrow, slim, slender, thin
size 1.15 1 1.02: king, king size, king sized
size 1 1 1: queen, queen size, queen sized, medium, medium sized, full size, full sized, mid sized
broken: broken, smashed, shattered, cracked, damaged
# Where a word before its name puts a thing.
mount wall: wall mounted, wall hung, wall hanging, mounted
mount ceiling: ceiling mounted, ceiling hung, overhead
mount floor: floor standing, floor
mount floating: floating
mount hung: hanging, suspended
mount corner: corner
mount middle: central
mount stacked: stacked
mount near: nearby
mount next_to: adjacent

# ---- The room itself
scale 0.4: tiny, cramped, poky
scale 0.6: small, smaller, smallish, little, compact, cosy, cozy, snug
scale 1: medium, medium sized, mid sized, midsize, average, normal, ordinary, typical, standard, regular, plain, simple, furnished
scale 1.6: big, bigger, large, larger, spacious, roomy, expansive
scale 2.5: huge, vast, enormous, giant, gigantic, massive, grand
clutter 0.1: empty, unfurnished, vacant
clutter 0.2: bare, spartan
clutter 0.4: tidy, neat, clean, sparse, sparsely, minimal, minimalist, minimalistic, uncluttered, orderly
clutter 2: messy, cluttered, untidy, crowded, crammed, busy, packed, chaotic, disorganized, disorganised
direction camera eye: eye level, first person view, first person perspective
direction camera overview: overview, bird's eye view, isometric
floor planks: wood, wooden, hardwood, plank, planks, floorboard, floorboards, laminate, timber
floor parquet: parquet, herringbone
floor tiles: tile, tiles, tiled, ceramic, floor tile
floor checker: checkered, chequered, checked, checkerboard, checker
floor carpet: carpet, carpeted, carpeting
floor concrete: concrete
floor flagstones: stone, flagstone, flagstones, slate, cobblestone, brick
floor marble: marble
floor linoleum: linoleum, vinyl, lino
floor rubber: rubber
floor plate: metal
floor earth: earth, dirt, earthen
walls paint: painted, plaster, plastered, whitewashed
walls wallpaper: wallpaper, wallpapered, papered
walls tiles: tile, tiles, tiled, ceramic, marble
walls brick: brick, bricks, brickwork
walls stone: stone
walls planks: plank, planks, log
walls panelling: wood, wooden, panelled, paneled, panelling, paneling
walls concrete: concrete
walls panels: metal
fittings glass: glass door, french door
fittings metal: metal door, steel door, iron door
fittings wood: wooden door, wood door, oak door
fittings sliding: sliding door
fittings bars: barred door
fittings stained: stained window, stained glass window
fittings barred: barred window
fittings leaded: leaded window
shell door: glass door, french door, metal door, steel door, iron door, wooden door, wood door, oak door, sliding door, barred door, arched door, arched doorway
shell window: stained window, stained glass window, barred window, leaded window, arched window, floor to ceiling window
shell ceiling: vaulted ceiling, arched ceiling, sloped ceiling, sloping ceiling, slanted ceiling, pitched ceiling, gabled ceiling, cathedral ceiling, domed ceiling, beamed ceiling, flat ceiling
shell wall: glass wall
built rectangle: rectangular, square
built ell: l shaped, l shape
built round: round, circular
built octagon: octagonal
built alcove: alcove, recess
built apse: apse
built bay: bay window
built flat: flat ceiling
built vaulted: vaulted, vaulted ceiling, arched ceiling
built sloped: sloped ceiling, sloping ceiling, slanted ceiling
built gabled: pitched ceiling, gabled ceiling, cathedral ceiling
built domed: domed, domed ceiling, dome
built beams: beamed, beamed ceiling, beam, ceiling beam, rafter
built columns: column, pillar, colonnade, pillared
built tiers: tiered seating, raked seating
built stage: stage
built dais: dais, raised platform
built gallery: mezzanine, balcony
built pool: pool, swimming pool
built pit: pit
built stairs up: staircase, stair, stairway, spiral staircase
built glass wall: glass wall, floor to ceiling window
built shop front: shop front, storefront, shopfront
built arches: arch, archway, arched door, arched doorway, arched window
built portholes: porthole
# In metres.
unit 1: m, metre, metres, meter, meters
unit 0.01: cm, centimetres, centimeters, centimetre, centimeter
unit 0.001: mm
unit 0.3048: ft, feet, foot
unit 0.0254: inch, inches
dimension width: wide, width
dimension depth: deep, depth, long, length
dimension height: high, height, tall
)";

}  // namespace diorama::expander
