#include <zlib.h>

#include <clocale>
#include <thread>

#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "platform/files/files.h"
#include "services/expander/import/importer.h"
#include "services/expander/lexicon/lexicon.h"
#include "tests/services/expander/expander_fixture.h"

namespace diorama::expander {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::string DumpLine(const std::string& relation, const std::string& start,
                     const std::string& end) {
  return absl::StrCat("/a/[...]\t/r/", relation, "\t", start, "\t", end, "\t",
                      R"({"surfaceText": "a \"weight\": 9, b", "weight": 2.5})", "\n");
}

class Import : public ExpanderTest {
 protected:
  absl::StatusOr<ImportReport> Add(const std::string& bytes, const std::string& name = "edges") {
    return ImportKnowledge(home_, {folder_.Write(name, bytes)});
  }

  std::string Gzip(const std::string& bytes) {
    const std::filesystem::path path = folder_.path() / "packed.gz";
    gzFile file = gzopen(path.c_str(), "wb");
    gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
    gzclose(file);
    return ReadFile(path, bytes.size() + 100).value();
  }

  // "fork 2.5"
  std::vector<std::string> In(const std::string& place) {
    const auto knowledge = Lexicon::Open(home_).value();
    std::vector<std::string> lines;
    for (const Edge& edge : knowledge.edges.To(place, Link::kAtLocation)) {
      lines.push_back(absl::StrCat(edge.start, " ", edge.weight));
    }
    return lines;
  }

  std::string Version() { return Handler::Open(home_).value()->version(); }
};

TEST_F(Import, KeepsTheDumpsEnglishEdgesPlainOrGzip) {
  const std::string dump =
      DumpLine("AtLocation", "/c/en/frying_pan/n/wn/artifact", "/c/en/kitchen/n") +
      DumpLine("AtLocation", "/c/fr/four", "/c/en/kitchen") +
      DumpLine("RelatedTo", "/c/en/cook", "/c/en/kitchen");
  for (const std::string& bytes : {dump, Gzip(dump)}) {
    ASSERT_THAT(ClearKnowledge(home_), IsOk());
    const ImportReport report = Add(bytes).value();
    EXPECT_EQ(std::pair(report.assertions, report.kept), std::pair(int64_t{3}, int64_t{1}));
    EXPECT_THAT(In("kitchen"), ElementsAre("frying pan 2.5"));
  }
}

TEST_F(Import, ReadsAnOrdinaryTableLikeACleanOne) {
  for (const std::string& table : std::vector<std::string>{
           "AtLocation\tfrying_pan\tkitchen\t1.5\nAtLocation\tpot\tkitchen",
           "AtLocation,frying_pan,kitchen,1.5\rAtLocation,pot,kitchen,1\r",
           "\xEF\xBB\xBFMy edges\r\n\r\nRelation;Start;End;Weight\r\nat location;Frying "
           "Pan;Kitchen;1,5\r\n;;;\r\nAtLocation;pot;kitchen;\r\n",
           "weight, end, start, relation\n1.5, kitchen, \"frying pan\", /r/AtLocation\n, kitchen, "
           "pot, AtLocation\n-1,kitchen,bed,AtLocation\n"}) {
    ASSERT_THAT(ClearKnowledge(home_), IsOk());
    ASSERT_THAT(Add(table + (table.ends_with("kitchen") ? "\n" : "")), IsOk()) << table;
    EXPECT_THAT(In("kitchen"), ElementsAre("frying pan 1.5", "pot 1")) << table;
  }
}

TEST_F(Import, ReadsAFencedTableAndAMacsAccents) {
  ASSERT_THAT(Add("```csv\nAtLocation,cup,cafe\u0301,2\n```\n"), IsOk());
  EXPECT_THAT(In("café"), ElementsAre("cup 2"));
}

TEST_F(Import, RefusesAHeaderThatLacksAColumnAndAnEmptyFactsFile) {
  EXPECT_THAT(
      Add("relation,start,weight\nAtLocation,gong,2.5\n"),
      FailsWith(absl::StatusCode::kInvalidArgument, "edges:1: the header has no column end"));
  EXPECT_THAT(Add("\r\n", "mine.facts"), FailsWith(absl::StatusCode::kInvalidArgument, "is empty"));
}

TEST_F(Import, TwiceOrInAnotherOrderChangesNothing) {
  const std::string untouched = Version();
  ASSERT_TRUE(Add("AtLocation,pot,kitchen\n")->changed);
  ASSERT_TRUE(Add("AtLocation,pan,kitchen,2\n")->changed);
  const std::string version = Version();
  EXPECT_FALSE(Add("AtLocation,pot,kitchen\n")->changed);
  ASSERT_THAT(ClearKnowledge(home_), IsOk());
  EXPECT_EQ(Version(), untouched);
  ASSERT_THAT(Add("AtLocation,pan,kitchen,2\nAtLocation,pot,kitchen,1\nAtLocation,pan,kitchen,1\n"),
              IsOk());
  EXPECT_EQ(Version(), version);
}

TEST_F(Import, OfABrokenFileLeavesTheStoreAsItWas) {
  ASSERT_THAT(Add("AtLocation,pot,kitchen\n"), IsOk());
  const std::string version = Version();
  std::string dump;
  for (int i = 0; i < 1000; ++i)
    dump += DumpLine("AtLocation", absl::StrCat("/c/en/pan", i), "/c/en/kitchen");
  const std::string packed = Gzip(dump);
  for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
           {packed.substr(0, packed.size() / 2), "edges: is cut off"},
           {packed.substr(0, packed.size() - 2), "edges: is cut off"},
           {dump.substr(0, dump.size() - 10), "edges:1000: an assertion needs five fields"},
           {"AtLocation,pan,kitchen,1\nAtLocation,pan,kit", "edges:2: a row needs"},
           {"AtLocation,pan,kitchen,heavy\n", "edges:1: the weight \"heavy\" is no number"},
           {"AtLocation,pan,kitchen,nan\n", "edges:1: the weight is out of range"},
           {R"({"edges": [{"rel")", "edges: is no valid JSON"},
           {R"({"edges": [{"rel": 3}]})", "edges[0] needs"},
           {"format: 1\nplace: kitchen\nhas: stoev", "edges:3: no thing is called \"stoev\""},
           {"Dear diary\n", "edges: holds no edges"},
           {"", "edges: holds no edges"},
           {std::string(5 << 20, 'a'), "the line is over the limit"}}) {
    EXPECT_THAT(Add(bytes), FailsWith(kBadInput, message));
  }
  EXPECT_THAT(ImportKnowledge(home_, {folder_.Write("good", dump), folder_.path() / "missing"}),
              FailsWith(kBadInput, "missing: cannot read"));
  EXPECT_THAT(ImportKnowledge(home_, {folder_.path()}), FailsWith(kBadInput, "cannot read"));
  EXPECT_EQ(Version(), version);
}

TEST_F(Import, OfFactsAmendsTheStarterAndReplacesAFileOfTheSameName) {
  ASSERT_THAT(Add("format: 1\nplace: kitchen\nhas: piano, 2\n", "mine.facts"), IsOk());
  EXPECT_EQ(ItemIn(Expand("kitchen"), "piano").source(), "user");
  EXPECT_THAT(NamesIn(Expand("kitchen")), Contains("stove"));
  ASSERT_THAT(Add("format: 1\nplace: zorb\nkind of: bar\n", "mine.facts"), IsOk());
  EXPECT_EQ(ItemIn(Expand("kitchen"), "piano").count(), 0);
  EXPECT_EQ(Expand("zorb").place().lineage(0), "bar");
}

TEST_F(Import, OfFactsKeepsThoseOfOneNameFromTwoFolders) {
  const auto kitchen = [](const std::string& thing) {
    return "format: 1\nplace: kitchen\nhas: " + thing;
  };
  const auto counts = [&] {
    const auto reply = Expand("kitchen");
    return absl::StrCat(ItemIn(reply, "piano").count(), ItemIn(reply, "anvil").count());
  };
  ASSERT_THAT(ImportKnowledge(home_, {folder_.Write("a/places.facts", kitchen("piano")),
                                      folder_.Write("b/places.facts", kitchen("anvil"))}),
              IsOk());
  EXPECT_EQ(counts(), "11");
  ASSERT_THAT(Add(kitchen("anvil, 2"), "a/../b/places.facts"), IsOk());
  EXPECT_EQ(counts(), "12");
  ASSERT_THAT(Add(kitchen("stove"), "c/places.facts"), IsOk());
  EXPECT_EQ(counts(), "12");

  // A file that has moved, and changed too.
  std::filesystem::remove(folder_.path() / "a/places.facts");
  ASSERT_THAT(Add("format: 1\nplace: zorb\nkind of: bar\n", "d/places.facts"), IsOk());
  EXPECT_EQ(counts(), "12");
  EXPECT_THAT(Add(kitchen("stove, 2"), "e/places.facts")->notes,
              ElementsAre(testing::HasSubstr("replaces")));
  EXPECT_EQ(counts(), "02");
}

TEST_F(Import, OfATableKeepsRowsWhoseIdStartsWithAHash) {
  ASSERT_THAT(Add("id,relation,start,end\n#1,AtLocation,fork,den\n# later\n"), IsOk());
  EXPECT_THAT(In("den"), ElementsAre("fork 1"));
}

TEST_F(Import, BySeveralAtOnceLosesNone) {
  {
    std::vector<std::jthread> importers;
    for (const std::string name : {"a", "b", "c", "d"}) {
      importers.emplace_back([this, path = folder_.Write(name, "AtLocation," + name + ",den\n")] {
        EXPECT_THAT(ImportKnowledge(EmbeddedEnvironment(home_.folders), {path}), IsOk());
      });
    }
  }
  EXPECT_THAT(In("den"), ElementsAre("a 1", "b 1", "c 1", "d 1"));
}

TEST_F(Import, ReachesAReplicaWithAnotherHomeAndLeavesAnOpenVersionAlone) {
  ASSERT_THAT(Add("AtLocation,pot,den\n"), IsOk());
  const auto old = Lexicon::Open(home_).value();
  ASSERT_THAT(Add("AtLocation,pan,den\n"), IsOk());
  EXPECT_EQ(old.edges.To("den", Link::kAtLocation).size(), 1);
  home_.folders.home = folder_.path() / "replica";
  EXPECT_THAT(In("den"), ElementsAre("pan 1", "pot 1"));
}

TEST(EdgeTable, WithDamagedBytesNeverReadsOutsideThem) {
  EdgeTableBuilder builder;
  for (int i = 0; i < 20; ++i)
    builder.Add({Link::kIsA, absl::StrCat(i), absl::StrCat(i / 2)}).IgnoreError();
  const std::string sound = std::move(builder).Finish();
  EXPECT_THAT(EdgeTable::Open(sound.substr(1)), FailsWith(absl::StatusCode::kDataLoss, "damaged"));
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string bytes = sound;
    bytes[random.Below(static_cast<int>(bytes.size()))] = static_cast<char>(random.Next());
    const auto table = EdgeTable::Open(bytes);
    if (!table.ok()) continue;
    table->ForEach([&](const Edge& edge) {
      ASSERT_TRUE(edge.end.empty() || edge.end.end() <= bytes.data() + bytes.size());
    });
  }
}

class ImportOfRealData : public Import {
 protected:
  void SetUp() override {
    if (ConceptNetData().empty()) GTEST_SKIP() << "DIORAMA_REFERENCE_DATA is not set";
  }

  absl::StatusOr<ImportReport> Case(const std::string& name) {
    return ImportKnowledge(home_, {ConceptNetData() / name});
  }
};

TEST_F(ImportOfRealData, ReadsAJsonFieldWithSpaces) {
  ASSERT_THAT(Case("cases/spaces-in-json.csv"), IsOk());
  EXPECT_THAT(In("test"), ElementsAre("hard questions 1"));
}

TEST_F(ImportOfRealData, TakesNoUrlForAConcept) {
  const ImportReport report = Case("cases/external-url.csv").value();
  EXPECT_GT(report.assertions, 0);
  EXPECT_EQ(report.kept, 0);
}

TEST_F(ImportOfRealData, ReadsUtf8InTheCLocale) {
  ASSERT_STREQ(std::setlocale(LC_ALL, nullptr), "C");
  const ImportReport report = Case("cases/utf8-byte-0x81.csv").value();
  EXPECT_EQ(report.assertions, 2);
  EXPECT_EQ(report.kept, 0);
}

TEST_F(ImportOfRealData, LeavesTheSenseOutOfAName) {
  ASSERT_THAT(Case("cases/sense-suffix.csv"), IsOk());
  const auto knowledge = Lexicon::Open(home_).value();
  const std::vector<Edge> edges = knowledge.edges.From("assay", Link::kIsA);
  ASSERT_EQ(edges.size(), 1);
  EXPECT_EQ(edges[0].end, "test");
}

TEST_F(ImportOfRealData, MakesThreeThingsOfSixEdgesWithPlurals) {
  ASSERT_EQ(Case("cases/plurals-crlf.tsv")->kept, 6);
  std::vector<std::string> found;
  for (const char* place : {"office", "kitchen"}) {
    const v1::ExpandReply room = Expand(place, "sources: 'conceptnet'");
    for (const v1::Thing& item : room.items()) {
      if (item.reason().starts_with("AtLocation")) found.push_back(item.name());
    }
  }
  EXPECT_THAT(found, testing::UnorderedElementsAre("computer", "pen", "knife"));
}

TEST_F(ImportOfRealData, TakesAnErrorReplyForAnError) {
  EXPECT_THAT(Case("cases/api-error.json"),
              FailsWith(kBadInput, "is an error reply (\"Internal server error\")"));
}

TEST_F(ImportOfRealData, ReadsEveryPageOfTheApiAndTheSampleOfTheDump) {
  for (const auto& page : std::filesystem::directory_iterator(ConceptNetData() / "api")) {
    EXPECT_THAT(ImportKnowledge(home_, {page.path()}), IsOk());
  }
  EXPECT_EQ(Case("assertions-sample.csv")->assertions, 764);
  EXPECT_THAT(Lexicon::Open(home_).value().edges.From("spoon", Link::kAtLocation),
              testing::Not(IsEmpty()));
}

}  // namespace
}  // namespace diorama::expander
