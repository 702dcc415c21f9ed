#include "pipeline/batch/request_file.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/layout_rank.h"
#include "common/status.h"
#include "common/table.h"
#include "common/table_records.h"
#include "common/utf8.h"
#include "common/whole_number.h"
#include "common/words.h"
#include "pipeline/batch/written_direction.h"
#include "pipeline/files/room_file.h"
#include "pipeline/request_limits.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "platform/json/json.h"

namespace diorama::pipeline {
namespace {

enum Column { kPrompt, kId, kSeed, kSize, kRestarts, kAlgorithm, kRoom, kFirstOfDirection };

// What both kinds of file write in the same words.
absl::Status ApplyWords(const std::string& id, const std::string& seed, const std::string& size,
                        RequestRow& row) {
  if (!id.empty()) RETURN_IF_ERROR(CheckId(id));
  row.id = id;
  const absl::StatusOr<SeedRange> seeds = seed.empty() ? row.seeds : ParseSeedRange(seed);
  if (!seeds.ok()) return Invalid("seed ", seeds.status().message());
  row.seeds = *seeds;
  if (seeds->size() > kMaxBatchScenes) {
    return Invalid("asks for ", seeds->size(), " seeds, over the limit of ", kMaxBatchScenes);
  }
  if (!size.empty()) {
    const absl::Status sized = ApplyRoomSize(size, *row.request.mutable_room());
    if (!sized.ok()) return Invalid("size ", sized.message());
  }
  return ValidateSceneRequest(row.request);
}

// A room's file is looked for beside the table, which is in `folder`.
absl::Status ApplyCells(const TableRow& from, const std::filesystem::path& folder,
                        RequestRow& row) {
  const std::vector<std::string>& cells = from.cells;
  row.request.set_prompt(cells[kPrompt]);
  if (!from.problem.empty()) return Invalid(from.problem);
  if (!cells[kRoom].empty()) {
    RETURN_IF_ERROR(ApplyRoomFile(folder / cells[kRoom], row.request));
    if (!cells[kPrompt].empty()) row.request.set_prompt(cells[kPrompt]);
  }
  for (size_t i = 0; i < kDirectionFields.size(); ++i) {
    const std::string& cell = cells[kFirstOfDirection + i];
    if (!cell.empty()) RETURN_IF_ERROR(ApplyDirection(kDirectionFields[i], cell, row.request));
  }
  if (!cells[kAlgorithm].empty())
    row.request.set_algorithm(absl::AsciiStrToLower(cells[kAlgorithm]));
  if (const auto restarts = ParseWholeNumber(cells[kRestarts]);
      restarts && *restarts <= kMaxRestarts) {
    row.request.set_restarts(static_cast<int>(*restarts));
  } else if (!cells[kRestarts].empty()) {
    return Invalid("restarts ", Quoted(cells[kRestarts]), " must be a whole number from 1 to ",
                   kMaxRestarts);
  }
  return ApplyWords(cells[kId], cells[kSeed], cells[kSize], row);
}

void Reject(const std::string& source, const absl::Status& status, RequestRow& row) {
  if (!status.ok()) row.problem = absl::StrCat(source, ":", row.line, ": ", status.message());
}

absl::StatusOr<RequestFile> ReadCsv(const std::string& bytes, const std::string& source,
                                    const RequestRow& defaults) {
  TableColumns columns{.wanted = {"prompt", "id", "seed", "size", "restarts", "algorithm", "room"},
                       .max_rows = kMaxBatchScenes,
                       .ids = {"id"}};
  columns.wanted.insert(columns.wanted.end(), kDirectionFields.begin(), kDirectionFields.end());
  // Where there may be too many rows, a first reading holds nothing, so that they are refused
  // cheaply.
  const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
  if (std::cmp_greater(std::ranges::count_if(bytes, ends_line), columns.max_rows)) {
    const auto pass_over = [](TableRow&) { return absl::OkStatus(); };
    RETURN_IF_ERROR(ReadTableRows(bytes, source, columns, pass_over).status());
  }
  RequestFile file;
  const auto add = [&](const TableRow& cells) {
    RequestRow& row = file.rows.emplace_back(defaults);
    row.line = cells.line;
    Reject(source, ApplyCells(cells, std::filesystem::path(source).parent_path(), row), row);
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const Table table, ReadTableRows(bytes, source, columns, add));
  file.notes = table.notes;
  for (const std::string& other : table.other_columns) {
    file.notes.push_back(absl::StrCat(source, ": the column ", Quoted(other), " is not used",
                                      SuggestOrList(other, columns.wanted)));
  }
  return file;
}

bool IsBlankOrComment(std::string_view line) {
  return line.empty() || line.starts_with('#') || line.starts_with("//") || line.starts_with("```");
}

absl::StatusOr<RequestFile> ReadJsonLines(const std::string& text, const std::string& source,
                                          const RequestRow& defaults) {
  RequestFile file;
  const char line_end = text.find('\n') == std::string::npos ? '\r' : '\n';
  for (int line = 0; const absl::string_view raw : absl::StrSplit(text, line_end)) {
    ++line;
    const std::string_view json = TrimCell({raw.data(), raw.size()});
    if (IsBlankOrComment(json)) continue;
    if (json == "{" || json == "[" || json.starts_with("[{")) {
      return Invalid(source, ":", line,
                     ": is JSON but not JSON Lines; write each request on a line of its own");
    }
    if (file.rows.size() == kMaxBatchScenes) {
      return Invalid(source, ": is over the limit of ", kMaxBatchScenes, " rows; split it");
    }
    RequestRow& row = file.rows.emplace_back(defaults);
    row.line = line;
    v1::SceneRequest given;
    JsonExtras words = {{"id", ""}, {"seed", ""}, {"size", ""}};
    const absl::Status read = FromJson(json, source, given, line, &words);
    row.problem = std::string(read.message());
    if (!read.ok()) continue;
    if (!given.sources().empty()) row.request.clear_sources();
    row.request.MergeFrom(given);
    Reject(source, ApplyWords(words["id"], words["seed"], words["size"], row), row);
  }
  return file;
}

bool IsJson(const std::string& text) {
  for (const absl::string_view raw : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
    const std::string_view line = TrimCell({raw.data(), raw.size()});
    if (IsBlankOrComment(line)) continue;
    return line.starts_with('{') || line == "[" || line.starts_with("[{");
  }
  return false;
}

// The first row to use an id keeps it.
absl::Status RejectRepeatedIds(const std::string& source, std::vector<RequestRow>& rows) {
  absl::flat_hash_map<std::string, int> lines;
  int64_t scenes = 0;
  for (RequestRow& row : rows) {
    if (!row.problem.empty()) continue;
    scenes += row.seeds.size();
    if (scenes > kMaxBatchScenes) {
      return Invalid(source, ":", row.line, ": is over the limit of ", kMaxBatchScenes,
                     " scenes; split it");
    }
    std::vector<std::string> ids;
    for (int64_t seed = row.seeds.first; seed <= row.seeds.last && row.problem.empty(); ++seed) {
      const auto earlier = lines.find(ids.emplace_back(row.IdFor(seed)));
      if (earlier == lines.end()) continue;
      row.problem =
          absl::StrCat(source, ":", row.line, ": id ", Quoted(ids.back()), " is taken by line ",
                       earlier->second, "; give this row another id or seed");
    }
    if (!row.problem.empty()) continue;
    for (std::string& id : ids) lines.emplace(std::move(id), row.line);
  }
  return absl::OkStatus();
}

}  // namespace

std::string RequestRow::IdFor(uint32_t seed) const {
  if (!id.empty() && !seeds.is_range) return id;
  if (id.empty() && request.prompt().empty() && !request.room().spaces().empty()) {
    constexpr size_t kDigits = 8;
    const std::string hash = ContentHash(request.room().SerializeAsString());
    return absl::StrCat("plan-", hash.substr(0, kDigits), "-", seed);
  }
  return absl::StrCat(id.empty() ? IdFromPrompt(request.prompt()) : id, "-", seed);
}

absl::StatusOr<RequestFile> ReadRequestFile(const std::filesystem::path& path,
                                            const RequestRow& defaults) {
  const absl::StatusOr<std::string> bytes = ReadFile(path, kMaxRequestFileBytes);
  if (!bytes.ok()) return Invalid(bytes.status().message());
  ASSIGN_OR_RETURN(const std::string text, DecodeFile(*bytes, path.string()));
  ASSIGN_OR_RETURN(RequestFile file, IsJson(text) ? ReadJsonLines(text, path, defaults)
                                                  : ReadCsv(*bytes, path, defaults));
  if (file.rows.empty()) return Invalid(path.string(), ": has no rows; add one for each scene");
  RETURN_IF_ERROR(RejectRepeatedIds(path, file.rows));
  return file;
}

}  // namespace diorama::pipeline
