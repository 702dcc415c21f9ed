#include "common/table.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gtest/gtest.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using std::string_literals::operator""s;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

absl::StatusOr<Table> Read(std::string_view bytes) {
  return ReadTable(bytes, "a.csv", {.wanted = {"prompt", "seed"}, .max_rows = 5});
}

// "LINE cell/cell", and the row's problem if it has one.
std::vector<std::string> Rows(std::string_view bytes) {
  const absl::StatusOr<Table> table = Read(bytes);
  if (!table.ok()) return {table.status().ToString()};
  std::vector<std::string> rows;
  for (const TableRow& row : table->rows) {
    rows.push_back(absl::StrCat(row.line, " ", absl::StrJoin(row.cells, "/"), row.problem));
  }
  return rows;
}

TEST(Table, OrdinaryFormsReadLikeTheCleanOne) {
  for (const std::string& bytes : {
           "prompt,seed\ncafé,1\n"s,
           "\xEF\xBB\xBFprompt,seed\r\ncafé,1\r\n\x1A"s,
           "prompt;seed\rcaf\xE9;1"s,
           "Seed\tPROMPT\n1\t café\u00A0\n\t\n"s,
           "\"Prompt\" | \"Seed (number)\" | note\n\"café\" | =\"1\" | mine\n"s,
           ",prompt,seed,,\n,café,1,,\n"s,
           "prompt,seed\ncafé,1\nprompt,seed\n"s,
           "\xFF\xFEp\0r\0o\0m\0p\0t\0,\0s\0e\0e\0d\0\n\0c\0a\0f\0\xE9\0,\0\x31\0"s,
       }) {
    EXPECT_THAT(Rows(bytes), ElementsAre("2 café/1")) << bytes;
  }
}

TEST(Table, TitlesCommentsAndBlankRowsAreSkippedButCounted) {
  EXPECT_THAT(Rows("sep=;\nPrompt: rooms, part 2\n\nprompt;seed\n# later\n;\nbar;2\n```\n"),
              ElementsAre("7 bar/2"));
}

TEST(Table, AQuotedCellHoldsDelimitersQuotesAndLines) {
  EXPECT_THAT(Rows("prompt,seed\n\"a, \"\"b\"\"\r\nc\",1\nd\n"),
              ElementsAre("2 a, \"b\"\r\nc/1", "4 d/"));
}

TEST(Table, ALoneColumnMayHoldCommas) {
  EXPECT_THAT(Rows("prompt\nkitchen, with a cat\n"), ElementsAre("2 kitchen, with a cat/"));
}

TEST(Table, ABrokenRowDoesNotSpoilTheNext) {
  EXPECT_THAT(Rows("prompt,seed\n\"bar,1\na,b,2\n\"gym\",3\n"),
              ElementsAre(HasSubstr("quote"), HasSubstr("3 cells under 2"), StartsWith("4 gym/3")));
}

TEST(Table, AQuoteInsideACellIsOnlyASign) {
  EXPECT_THAT(Rows("prompt,seed\na 5\" nail,\"1\"\n\"never closed,2\nbar,3"),
              ElementsAre("2 a 5\" nail/1", HasSubstr("quote"), "4 bar/3"));
}

TEST(Table, AnIdMayStartWithAHashWhereTheCallerHasIds) {
  const std::string bytes =
      "id,prompt\n#12,kitchen\n#a7,bar\n# 3,gym\n#later\n# say \"hi\n4,bank\n";
  TableColumns columns = {.wanted = {"prompt", "id"}, .ids = {"id"}};
  const auto prompts = [&](const std::string& text) {
    const Table table = ReadTable(text, "a.csv", columns).value();
    std::vector<std::string> found;
    for (const TableRow& row : table.rows) found.push_back(row.cells[0]);
    return found;
  };
  EXPECT_THAT(prompts(bytes), ElementsAre("kitchen", "bar", "bank"));
  EXPECT_THAT(ReadTable(bytes, "a.csv", columns)->notes, ElementsAre(StartsWith("a.csv:4: ")));
  EXPECT_THAT(prompts("id,prompt\n#1,\"a\nb\"\n"), ElementsAre("a\nb"));
  EXPECT_THAT(prompts("prompt,id\n#kitchen,a\nbar,b\n"), ElementsAre("bar"));
  // As in a file of tokens, where a comment takes one out of use.
  columns.ids.clear();
  EXPECT_THAT(prompts(bytes), ElementsAre("bank"));
}

TEST(Table, HeadingsMayHaveAPlatformsPrefixOrAHash) {
  for (const char* header :
       {"INPUT:prompt,OUTPUT:seed", "Input.prompt,Answer.seed", "# prompt,seed"}) {
    EXPECT_THAT(Rows(header + "\nbar,1\n"s), ElementsAre("2 bar/1")) << header;
  }
  EXPECT_THAT(Rows("# prompt,seed\nprompt\nbar\n"), ElementsAre("3 bar/"));
  EXPECT_THAT(Rows("INPUT:seed,prompt,seed\n9,bar,1\n"), ElementsAre("2 bar/1"));
}

TEST(Table, NamesTheColumnsThatItDidNotRead) {
  EXPECT_THAT(Read("prompt,Sead\nbar,1\n")->other_columns, ElementsAre("Sead"));
}

TEST(Table, RefusesAFileThatCannotBeReadAsAWhole) {
  constexpr auto kInvalid = absl::StatusCode::kInvalidArgument;
  EXPECT_THAT(Read("bar,1\n"), FailsWith(kInvalid, "a.csv: has no header with the column prompt"));
  EXPECT_THAT(Read("prompt,seed,Seed\n"), FailsWith(kInvalid, "a.csv:1: has the column \"Seed\""));
  EXPECT_THAT(Read("PK\x03\x04"), FailsWith(kInvalid, "save the sheet as CSV"));
  EXPECT_THAT(Read("prompt\n1\n2\n3\n4\n5\n6\n"), FailsWith(kInvalid, "limit of 5 rows"));
}

}  // namespace
}  // namespace diorama
