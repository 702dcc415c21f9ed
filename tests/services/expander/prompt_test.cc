#include "services/expander/prompt/prompt.h"

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gtest/gtest.h"

namespace diorama::expander {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

Vocabulary::Test AnyOf(const std::set<std::string>& names) {
  return [names](const std::string& name) { return names.contains(name); };
}

// "den; +2 desks; -rug; lamp on_top desk; ?red"
std::string Reading(const std::string& text) {
  const Prompt prompt =
      ParsePrompt(text, {.is_place = AnyOf({"den", "walk in closet", "castle"}),
                         .has_facts = AnyOf({"desk", "bed", "stools", "vase", "single beds",
                                             "walk in closet", "mortar and pestle"}),
                         .is_style = AnyOf({"medieval", "castle"})});
  const Wishes& wishes = prompt.wishes;
  std::vector<std::string> parts = {absl::StrJoin(prompt.place_words, " ")};
  if (wishes.width != 0) parts.push_back(absl::StrCat(wishes.width, "x", wishes.depth));
  if (wishes.height != 0) parts.push_back(absl::StrCat(wishes.height, " high"));
  if (wishes.scale != 0) parts.push_back(absl::StrCat("scale ", wishes.scale));
  if (wishes.only) parts.emplace_back("only");
  for (const std::string& style : wishes.styles) parts.push_back(style + " style");
  for (const auto& [name, count, per] : wishes.with) {
    parts.push_back(absl::StrCat("+", count, " ", name, per.empty() ? "" : " per ", per));
  }
  for (const std::string& name : wishes.without) parts.push_back("-" + name);
  for (const Wishes::Relation& r : wishes.relations) {
    parts.push_back(absl::StrCat(r.subject, " ", NameOf(r.label), " ", r.object));
  }
  for (const std::string& word : prompt.ignored_words) parts.push_back("?" + word);
  return absl::StrJoin(parts, "; ");
}

void ExpectReadings(const Cases& cases) {
  for (const auto& [text, reading] : cases) EXPECT_EQ(Reading(text), reading) << text;
}

TEST(Prompt, FindsThePlaceWhereverItStands) {
  ExpectReadings({{"Could you design a den, please?", "den"},
                  {"small, medieval den", "medieval den; scale 0.6"},
                  {"two desks with lamps in a den", "den; +2 desks; +0 lamps"},
                  {"a den in a castle", "den; castle style"},
                  {"walk in closet with a rug", "walk in closet; +1 rug"},
                  {"den 2 beds", "den; +2 beds"}});
}

TEST(Prompt, ReadsTheRoomsSizeInAnyUsualForm) {
  ExpectReadings({{"a 6-by-4 den", "den; 6x4"},
                  {"den 6x4x3m", "den; 6x4; 3 high"},
                  {"den, 6 m wide and 4 m long with a 3 m high ceiling", "den; 6x4; 3 high"},
                  {"den, 6m wide by 4m deep", "den; 6x4"},
                  {"den, width 6, depth 4", "den; 6x4"},
                  {"10' x 20' den", "den; 3.05x6.1"},
                  {"20 sq. m den", "den; 5x4"},
                  {"den with two long tables", "den; +2 long tables"}});
}

TEST(Prompt, ReadsNumbersInAnyUsualForm) {
  for (const char* six : {"six chairs", "half a dozen chairs", "at least 6 chairs", "4-6 chairs",
                          "five or six chairs", "more than five chairs", "chairs x6", "6x chairs",
                          "two rows of three chairs"}) {
    EXPECT_EQ(Reading(absl::StrCat("den with ", six)), "den; +6 chairs") << six;
  }
  ExpectReadings({{"den with two single beds", "den; +2 single beds"},
                  {"den with a mortar and pestle", "den; +1 mortar and pestle"},
                  {"den with a table for six", "den; +1 table; +6 chairs per table"},
                  {"den with 3 desks, each with a lamp", "den; +3 desks; +1 lamp per desks"},
                  {"den with 3 desks with two lamps each", "den; +3 desks; +2 lamps per desks"}});
}

TEST(Prompt, ReadsEveryWayOfSayingNo) {
  for (const char* text : {"den with no plants", "den. Don't add any plants!", "plants-free den",
                           "a den that doesn't have plants", "den w/o plants", "den, 0 plants"}) {
    EXPECT_EQ(Reading(text), "den; -plants") << text;
  }
  ExpectReadings({{"den with neither a rug nor a bed", "den; -rug; -bed"},
                  {"den with a cot instead of a bed and a rug", "den; +1 cot; +1 rug; -bed"},
                  {"den without a rug, two desks", "den; +2 desks; -rug"},
                  {"den without a rug, a desk or a bed", "den; -rug; -desk; -bed"},
                  {"den with a bed and nothing else", "den; only; +1 bed"},
                  {"just a den with only two desks", "den; +2 desks"}});
}

TEST(Prompt, KnowsWhatARelationIsSaidOf) {
  ExpectReadings({
      {"den with a desk with a lamp and a book on it",
       "den; +1 desk; +1 lamp; +1 book; lamp on_top desk; book on_top desk"},
      {"den with a desk and a lamp on top", "den; +1 desk; +1 lamp; lamp on_top desk"},
      {"den with a lamp on a desk by the window",
       "den; +1 lamp; lamp on_top desk; desk next_to window"},
      {"den with a sofa against the wall, facing the tv",
       "den; +1 sofa; sofa next_to wall; sofa faces tv"},
      {"Den with a bed. By the window there is a piano.",
       "den; +1 bed; +1 piano; piano next_to window"},
      {"den where the bed is not near the door", "den; +0 bed; bed far_from door"},
      {"den with a rug between the bed and the desk",
       "den; +1 rug; bed next_to rug; desk next_to rug"},
  });
}

TEST(Prompt, ListsWhatItCannotHonour) {
  ExpectReadings({{"den with a lamp left of the bed", "den; +1 lamp; lamp next_to bed; ?left"},
                  {"den with a rug not under the bed", "den; +1 rug; ?not; ?under; ?bed"},
                  {"den with flowers in a vase", "den; +0 flowers; +0 vase; ?in"},
                  {"den for 3 students by the sea", "den; ?3; ?students; ?by; ?sea"}});
}

}  // namespace
}  // namespace diorama::expander
