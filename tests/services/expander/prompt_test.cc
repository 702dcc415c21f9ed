#include "services/expander/prompt/prompt.h"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/random.h"
#include "services/expander/messages.h"
#include "tests/services/expander/expander_fixture.h"

namespace diorama::expander {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;

const Handler& Expander() {
  static const ScratchFolder home;
  static const auto handler = Handler::Open(home.AsHome()).value();
  return *handler;
}

Prompt Parse(const std::string& text) { return ParsePrompt(text, Expander().lexicon()); }

v1::ExpandReply Expand(const std::string& text, uint32_t seed = 1) {
  v1::ExpandRequest request;
  request.set_prompt(text);
  request.set_seed(seed);
  const absl::StatusOr<v1::ExpandReply> reply = Expander().Expand(request);
  EXPECT_THAT(reply, IsOk()) << text;
  return reply.value_or(v1::ExpandReply());
}

// "den; 2 desk; -rug; ?frobnicator"
std::string Things(const std::string& text) {
  const Prompt prompt = Parse(text);
  const Wishes& wishes = prompt.wishes;
  std::vector<std::string> parts = {prompt.like.empty() ? absl::StrJoin(prompt.place_words, " ")
                                                        : prompt.like};
  if (wishes.width != 0) parts.push_back(absl::StrCat(wishes.width, "x", wishes.depth));
  if (wishes.height != 0) parts.push_back(absl::StrCat(wishes.height, " high"));
  if (wishes.scale != 0) parts.push_back(absl::StrCat("scale ", wishes.scale));
  if (wishes.only) parts.emplace_back("only");
  for (const Wishes::Wanted& wanted : wishes.with)
    parts.push_back(absl::StrCat(wanted.count, " ", wanted.name));
  for (const std::string& name : wishes.without) parts.push_back("-" + name);
  for (const std::string& word : prompt.ignored_words) parts.push_back("?" + word);
  return absl::StrJoin(parts, "; ");
}

void ExpectThings(const Cases& cases) {
  for (const auto& [text, things] : cases) EXPECT_EQ(Things(text), things) << text;
}

// "lamp on_top desk", or "lamp2 on_top desk2" where there are several.
std::vector<std::string> Relations(const std::string& text) {
  const std::shared_ptr<const Description> said = Parse(text).description;
  const auto name = [&](int individual) {
    const Group& group = said->groups[said->individuals[individual].group];
    const auto number = std::ranges::find(group.members, individual) - group.members.begin() + 1;
    return group.kind.head + (group.count > 1 ? std::to_string(number) : "");
  };
  std::vector<std::string> lines;
  for (const Placing& link : said->links) {
    lines.push_back(absl::StrCat(name(link.subject), " ", facts::NameOf(link.label), " ", link.wall,
                                 link.wall.empty() ? "" : " ",
                                 link.object < 0 ? link.shell : name(link.object)));
  }
  return lines;
}

void ExpectRelations(const std::string& text, const std::vector<std::string>& some) {
  EXPECT_THAT(Relations(text), testing::IsSupersetOf(some)) << text;
}

TEST(Prompt, FindsThePlaceWhereverItStands) {
  ExpectThings({{"Could you design a den, please?", "den"},
                {"small, medieval den", "medieval den; scale 0.6"},
                {"two desks in a den", "den; 2 desk"},
                {"walk in closet with a rug", "walk in closet; 1 rug"},
                {"den 2 beds", "den; 2 bed"},
                {"a den with a bed 🛏️ and a desk✨", "den; 1 bed; 1 desk"},
                {"kichen with a table", "kitchen; 1 table"},
                {"dinning room with a table", "dining room; 1 table"},
                {"Den\nbed\ndesk\n- 2 lamps", "den; 1 bed; 1 desk; 2 lamp"},
                {"The room has a crib. It is a nursery.", "nursery; 1 crib"},
                {"A sofa, a coffee table and a TV.", "living room; 1 sofa; 1 coffee table; 1 tv"},
                {"a room with a toilet and a bathtub", "bathroom; 1 toilet; 1 bathtub"}});
}

TEST(Prompt, ReadsTheRoomsSizeInAnyUsualForm) {
  ExpectThings({{"a 6-by-4 den", "den; 6x4"},
                {"den 6x4x3m", "den; 6x4; 3 high"},
                {"den, 6 m wide and 4 m long with a 3 m high ceiling", "den; 6x4; 3 high"},
                {"den, 6m wide by 4m deep", "den; 6x4"},
                {"den, width 6, depth 4", "den; 6x4"},
                {"10' x 20' den", "den; 3.05x6.1"},
                {"20 sq. m den", "den; 5x4"},
                {"den with two long tables", "den; 2 table"},
                {"den with a 2 x 3 m rug", "den; 1 rug"}});
}

TEST(Prompt, ReadsNumbersInAnyUsualForm) {
  for (const char* six : {"six chairs", "half a dozen chairs", "at least 6 chairs", "4-6 chairs",
                          "five or six chairs", "more than five chairs", "chairs x6", "6x chairs",
                          "two rows of three chairs", "three pairs of chairs"}) {
    EXPECT_EQ(Things(absl::StrCat("den with ", six)), "den; 6 chair") << six;
  }
  ExpectThings(
      {{"den with two single beds", "den; 2 single bed"},
       {"den with a mortar and pestle", "den; 1 mortar and pestle"},
       {"den with a table for six", "den; 1 table; 6 chair"},
       {"den with 3 desks, each with a lamp", "den; 3 desk; 3 lamp"},
       {"den with 3 desks with two lamps each", "den; 3 desk; 6 lamp"},
       {"den with a 55 inch TV and a 3 seater sofa", "den; 1 tv; 1 sofa"},
       {"den with a bed and a nightstand on each side", "den; 1 bed; 2 nightstand"},
       {"den with a speaker in every corner", "den; 4 speaker"},
       {"den with 2 desks, each with a chair and a mug, a printer, and a plant in two corners",
        "den; 2 desk; 2 chair; 2 mug; 1 printer; 2 plant"},
       {"den with a pair of headphones", "den; 1 headphones"}});
}

TEST(Prompt, ReadsEveryWayOfSayingNo) {
  for (const char* text : {"den with no plants", "den. Don't add any plants!", "plants-free den",
                           "a den that doesn't have plants", "den w/o plants", "den, 0 plants",
                           "A den. There are no plants in it."}) {
    EXPECT_EQ(Things(text), "den; -plant") << text;
  }
  ExpectThings({{"den with neither a rug nor a bed", "den; -rug; -bed"},
                {"den with a cot instead of a bed and a rug", "den; 1 cot; 1 rug; -bed"},
                {"den without a rug, two desks", "den; 2 desk; -rug"},
                {"den without a rug, a desk or a bed", "den; -rug; -desk; -bed"},
                {"den with a bed and nothing else", "den; only; 1 bed"},
                {"just a den with only two desks", "den; only; 2 desk"}});
}

TEST(Prompt, TellsNounsFromVerbsAndThingsFromCommentary) {
  ExpectThings({
      {"In a den, a plant stand stands by a TV stand.", "den; 1 plant stand; 1 tv stand"},
      {"In a den the TV stands in a corner.", "den; 1 tv"},
      {"In a den, four pots circle a watering can.", "den; 4 pot; 1 watering can"},
      {"A den with a rug, creating a warm feel and providing space for yoga mats.", "den; 1 rug"},
      {"A den with a wardrobe with two drawers and brass handles.", "den; 1 wardrobe"},
      {"A den has two plush animals (a lion and a rabbit).", "den; 1 plush lion; 1 plush rabbit"},
      {"den with a pianno and a frobnicator", "den; 1 piano; ?frobnicator"},
  });
}

TEST(Prompt, KnowsWhatARelationIsSaidOf) {
  ExpectRelations("a desk with a lamp and a book on it", {"lamp on_top desk", "book on_top desk"});
  ExpectRelations("a lamp on a desk by the window", {"lamp on_top desk", "desk next_to window"});
  ExpectRelations("a sofa against the left wall, facing the tv",
                  {"sofa next_to west wall", "sofa faces tv"});
  ExpectRelations("den where the bed is not near the door", {"bed far_from door"});
  ExpectRelations("a rug between the bed and the desk", {"rug next_to bed", "rug next_to desk"});
  ExpectRelations("a stool near a cabinet, which is across from the door",
                  {"cabinet across_from door"});
  EXPECT_THAT(Relations("a desk next to a painting on the wall"),
              ElementsAre("desk next_to painting", "painting on_top wall"));
}

TEST(Prompt, ReadsPassivesInversionsAndAnyVerbOfPlacing) {
  for (const char* text :
       {"A vase sits on a dresser.", "On a dresser there is a vase.", "A dresser holds a vase.",
        "A dresser is topped with a vase.", "Atop a dresser perches a vase.",
        "A dresser, on which a vase has been left.", "Put a vase on a dresser.",
        "A vase teeters on a dresser.", "A dresser. Its top holds a vase.",
        "A vase is supported by a dresser.", "a dresser with a vase on top"}) {
    EXPECT_THAT(Relations(text), ElementsAre("vase on_top dresser")) << text;
  }
}

TEST(Prompt, ReadsSidesAndParts) {
  ExpectRelations("A bed is flanked by two nightstands.",
                  {"nightstand1 left_of bed", "nightstand2 right_of bed"});
  ExpectRelations("a bed with a chest at its foot", {"chest in_front_of bed", "chest next_to bed"});
  ExpectRelations(
      "A desk has a laptop on its left side and a mug on the right.",
      {"laptop on_top desk", "laptop left_of desk", "mug on_top desk", "mug right_of desk"});
  ExpectRelations("A desk holds a monitor. A mug sits to the left of the monitor.",
                  {"mug left_of monitor", "mug on_top desk"});
  ExpectRelations("a mirror and a lamp hang above a sink",
                  {"mirror on_top wall", "lamp on_top ceiling"});
  ExpectRelations("A painting hangs over a sofa against the wall.",
                  {"painting on_top wall", "sofa next_to wall"});
  ExpectRelations("a bed with a picture above the headboard", {"picture above bed"});
  ExpectRelations("a cup holding a pencil", {"pencil inside cup"});
  ExpectRelations("a rug beneath a sofa", {"sofa on_top rug"});
  ExpectRelations("a stack of two books on a desk",
                  {"book1 on_top desk", "book2 stacked_on book1"});
}

TEST(Prompt, RefersBack) {
  ExpectRelations("Two desks. One is by the door and the other is under the window.",
                  {"desk1 next_to door", "desk2 under window"});
  ExpectRelations("Three chairs. The second is by the door.", {"chair2 next_to door"});
  ExpectRelations("Two desks. Each has a lamp on it.",
                  {"lamp1 on_top desk1", "lamp2 on_top desk2"});
  ExpectRelations("A bathtub and a stool. The tub is in the corner.", {"bathtub in_corner floor"});
  EXPECT_THAT(Relations("two armchairs, and a floor lamp near one of them"),
              ElementsAre("lamp near armchair1"));
}

TEST(Prompt, ReadsSeveralRoomsAsABuilding) {
  const Prompt house = Parse(
      "a two-storey house with three bedrooms, each with a bathroom, and a piano in the living "
      "room");
  EXPECT_EQ(house.storeys, 2);
  ASSERT_EQ(house.rooms.size(), 3);
  EXPECT_EQ(house.rooms[0].count, 3);
  EXPECT_EQ(house.rooms[1].per, 0);
  EXPECT_EQ(house.rooms[2].wishes.with.at(0).name, "piano");
  const Prompt two = Parse("a kitchen next to a dining room");
  ASSERT_EQ(two.rooms.size(), 2);
  EXPECT_THAT(two.rooms[1].adjoins, ElementsAre(0));
  EXPECT_THAT(Parse("a living room with a dining area").rooms, IsEmpty());
}

TEST(Description, GivesEachIndividualItsOwnLook) {
  const v1::ExpandReply room = Expand(
      "A den has two velvet armchairs. One is red and the other is blue. The red one is by the "
      "window. It has a 55 inch TV.");
  ASSERT_EQ(room.objects_size(), 3);
  EXPECT_EQ(room.objects(0).id(), "armchair_1");
  EXPECT_EQ(room.objects(0).attributes().colour(), "#c22b26");
  EXPECT_EQ(room.objects(1).attributes().colour(), "#2f5fc4");
  EXPECT_EQ(room.objects(1).attributes().material(), "velvet");
  EXPECT_EQ(room.relations(0).subject(), "armchair_1");
  EXPECT_NEAR(room.objects(2).size().width(), 1.22, 0.01);
}

TEST(Description, KeepsStatedCountsWhateverIsTypical) {
  const auto count = [](const v1::ExpandReply& room, const char* ending) {
    int total = 0;
    for (const v1::Thing& item : room.items())
      total += item.name().ends_with(ending) ? item.count() : 0;
    return total;
  };
  for (uint32_t seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(count(Expand("an office with two chairs", seed), "chair"), 2);
    EXPECT_EQ(count(Expand("a living room with a couch", seed), "sofa"), 0);
    const v1::ExpandReply room =
        Expand("a dining room with three round tables with four stools each", seed);
    EXPECT_EQ(count(room, "table"), 3);
    EXPECT_EQ(count(room, "stool"), 12);
    EXPECT_EQ(count(room, "dining chair"), 0);
    EXPECT_THAT(Expand("An empty room", seed).items(), IsEmpty());
  }
}

TEST(Description, SetsFinishesArchitectureAndDirection) {
  const v1::Place place = Expand(
                              "an L-shaped art deco office at night, with brick walls, a marble "
                              "floor, a vaulted ceiling and three windows")
                              .place();
  EXPECT_EQ(place.look().walls().material(), "brick");
  EXPECT_EQ(place.look().floor().material(), "marble");
  EXPECT_EQ(place.architecture().shape(), v1::Architecture::ELL);
  EXPECT_EQ(place.architecture().top(), v1::Architecture::VAULTED);
  EXPECT_EQ(place.architecture().windows(), 3);
  EXPECT_EQ(place.direction().period(), "art deco");
  EXPECT_EQ(place.direction().time(), "night");
}

TEST(Description, MarksEachPhraseByItsCodePoints) {
  const v1::ExpandReply room =
      Expand("A café with 沙发, a piano by the door, creating a cosy feel.");
  std::vector<std::string> lines;
  for (const v1::Phrase& phrase : room.phrases()) {
    lines.push_back(absl::StrCat(phrase.start(), "-", phrase.end(), " ", phrase.text(), ": ",
                                 phrase.state() == v1::Phrase::KEPT ? phrase.reading() : "?"));
  }
  EXPECT_THAT(lines, ElementsAre("0-6 A café: café", "7-14 with 沙发: ?", "16-23 a piano: 1 piano",
                                 "24-35 by the door: piano next_to door",
                                 "37-57 creating a cosy feel: commentary"));
  EXPECT_THAT(room.ignored_words(), ElementsAre("沙发"));
}

TEST(Description, InAnyOrderOfWordsRelatesOnlyWhatIsThere) {
  constexpr std::array kWords = {
      "with",   "no",   "a",       "two",     "and",   ",",      "on",         "next to", "in",
      "the",    "of",   "x",       "3",       "desk",  "lamps",  "window",     "corner",  "floor",
      "rug",    "cat",  "books",   "without", "’",     "it",     "each",       "between", "not",
      ".",      "only", "rows of", "which",   "is",    "holds",  "flanked by", "one",     "other",
      "them",   "its",  "left",    "side",    "red",   "nearby", "under",      "stacked", "drawers",
      "chairs", "2 m",  "another", "for",     "facing"};
  Random random(1);
  for (int trial = 0; trial < 600; ++trial) {
    std::string text = "office with";
    for (int i = random.Between(1, 30); i > 0; --i)
      absl::StrAppend(&text, " ", kWords[random.Below(kWords.size())]);
    v1::ExpandRequest request;
    request.set_prompt(text);
    request.set_seed(trial);
    const absl::StatusOr<v1::ExpandReply> reply = Expander().Expand(request);
    if (!reply.ok()) {
      ASSERT_THAT(reply, FailsWith(kBadInput, "must be")) << text;
      continue;
    }
    std::set<std::string> ids = {"floor", "wall", "ceiling", "door", "window"};
    for (const v1::Object& object : reply->objects()) {
      ASSERT_TRUE(ids.insert(object.id()).second) << text;
      ASSERT_THAT(NamesIn(*reply), Contains(object.category())) << text;
    }
    for (const v1::Relation& relation : reply->relations()) {
      ASSERT_TRUE(ids.contains(relation.subject()) && ids.contains(relation.object())) << text;
      ASSERT_NE(relation.subject(), relation.object()) << text;
    }
  }
}

TEST(Description, OfTheGreatestLengthIsRead) {
  for (const char* piece :
       {"A desk holds a lamp. ", "very ", "of the ", "a red, ", "it on ", "床"}) {
    std::string text = "An office with a bed. ";
    while (text.size() < kMaxPromptBytes - 30) text += piece;
    EXPECT_THAT(Expand(text).items(), Not(IsEmpty())) << piece;
  }
}

}  // namespace
}  // namespace diorama::expander
