// Text, and the tables and short values that the command line reads.
#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "cli/votes/vote_files.h"
#include "common/table.h"
#include "common/utf8.h"
#include "common/words.h"
#include "pipeline/batch/catalog.h"
#include "pipeline/batch/request_file.h"
#include "services/relations/game/rules/nickname.h"
#include "tests/fuzz/target.h"

namespace diorama::fuzz {
namespace {

bool RunText(const std::string& bytes) {
  Require(IsUtf8(DecodeText(bytes)));
  const std::string quoted = Quoted(bytes);
  Require(IsUtf8(quoted) && quoted.find('\n') == std::string::npos, quoted);
  Require(NormalizeName(NormalizeName(bytes)) == NormalizeName(bytes));
  PossibleSingulars(NameKey(bytes));
  Require(IsUtf8(SuggestOrList(bytes, {"kitchen", "café"})));
  const absl::StatusOr<std::string> nickname = relations::game::ReadNickname(bytes);
  if (!Accepted(nickname.status())) return false;
  Require(IsUtf8(*nickname) && relations::game::ReadNickname(*nickname) == nickname);
  return true;
}

bool RunTable(const std::string& bytes) {
  const TableColumns columns = {{"task", "worker", "label"}, 2};
  const absl::StatusOr<Table> table = ReadTable(bytes, "t.csv", columns);
  if (!Accepted(table.status(), "t.csv")) return false;

  // What is exported reads back the same. The numbers keep a row from being blank or a header.
  std::string written = "row,task,worker,label\n";
  for (int line = 0; const TableRow& row : table->rows) {
    Require(std::exchange(line, row.line) < row.line && row.cells.size() == 3);
    written += "1,";
    for (size_t i = 0; i < 3; ++i) cli::AppendCell(written, row.cells[i], i < 2 ? ',' : '\n');
  }
  Require(IsUtf8(written));
  Table again = ReadTable(written, "again.csv", columns).value();
  Require(again.rows.size() == table->rows.size(), written);
  for (size_t i = 0; i < again.rows.size(); ++i) {
    std::ranges::for_each(again.rows[i].cells, cli::RemoveFormulaGuard);
    Require(again.rows[i].cells == table->rows[i].cells, written);
  }
  return true;
}

bool RunBatch(const std::string& bytes) {
  // A wide range of seeds is valid and slow. RunSizes has the large numbers.
  if (std::ranges::search_n(bytes, 4, true, {}, absl::ascii_isdigit)) return false;
  const auto file = pipeline::ReadRequestFile(AsFile("rooms.csv", bytes), {});
  if (!Accepted(file.status(), "rooms.csv")) return false;
  for (const pipeline::RequestRow& row : file->rows) {
    Require(IsUtf8(row.problem), row.problem);
    Require(!row.problem.empty() || row.IdFor(row.seeds.last).find('/') == std::string::npos);
    Require(row.problem.empty() || row.problem.find("rooms.csv:") != std::string::npos);
  }
  return true;
}

bool RunCatalog(const std::string& bytes) {
  const std::vector<std::string> pieces = Pieces(bytes, 2);
  AsFile("catalog/cell-1/scene.json", "{}");
  AsFile("catalog/.journal.jsonl", pieces[1]);
  const std::filesystem::path folder = AsFile("catalog/manifest.jsonl", pieces[0]).parent_path();
  const auto open = [&] {
    return pipeline::Catalog(*pipeline::OpenFolderStorage(folder).value(), false).Open().status();
  };
  if (!Accepted(open(), ".jsonl:")) return false;
  // It has written the manifest anew.
  Require(open().ok());
  return true;
}

bool RunVotes(const std::string& bytes) {
  const cli::VoteFile file{AsFile("votes.csv", bytes)};
  const bool are_relations = Accepted(cli::ReadRelationVotes(file).status(), "votes.csv");
  return Accepted(cli::ReadLabelledTasks(file).status(), "votes.csv") || are_relations;
}

bool RunSizes(const std::string& bytes) {
  Require(pipeline::CheckId(pipeline::IdFromPrompt(DecodeText(bytes)) + "-1").ok());
  if (Accepted(pipeline::CheckId(bytes))) Require(!bytes.starts_with('.'));
  if (const auto seeds = pipeline::ParseSeedRange(bytes); Accepted(seeds.status())) {
    Require(seeds->size() > 0);
  }
  if (v1::GenerateRequest picture; Accepted(pipeline::ApplyPictureSize(bytes, picture))) {
    Require(picture.width() > 0 && picture.height() > 0);
  }
  v1::Room room;
  if (!Accepted(pipeline::ApplyRoomSize(bytes, room))) return false;
  Require(room.width() > 0 && room.depth() > 0 && std::isfinite(room.width() * room.depth()));
  return true;
}

}  // namespace

Targets TableTargets() {
  return {{"text", RunText},       {"table", RunTable}, {"batch", RunBatch},
          {"catalog", RunCatalog}, {"votes", RunVotes}, {"sizes", RunSizes}};
}

}  // namespace diorama::fuzz
