#include "services/expander/import/importer.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/status.h"
#include "common/utf8.h"
#include "platform/blobs/content_hash.h"
#include "platform/knowledge/facts_files.h"
#include "services/expander/edges/edge_store.h"
#include "services/expander/import/added_facts.h"
#include "services/expander/import/edge_rows.h"
#include "services/expander/import/line_reader.h"

namespace diorama::expander {
namespace {

using OnProgress = std::function<void(const ImportProgress&)>;

// For what cannot be streamed. A full page of the API is about 1 MB.
constexpr size_t kMaxWholeFileBytes = size_t{16} << 20;
constexpr size_t kSniffedBytes = 8192;
constexpr int64_t kLinesPerProgress = 100'000;
constexpr absl::string_view kByteOrderMark = "\xEF\xBB\xBF";

enum class Form { kDump, kApiReply, kFacts, kTable, kUnstreamedTable };

// As old Macs and some spreadsheets end them.
bool EndsLinesWithCr(absl::string_view text) {
  return absl::StrContains(text, '\r') && !absl::StrContains(text, '\n');
}

Form FormOf(const std::filesystem::path& path, absl::string_view start) {
  const std::string text = DecodeText({start.data(), std::min(start.size(), kSniffedBytes)});
  if (path.extension() == ".facts") return Form::kFacts;
  for (absl::string_view line : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
    line = absl::StripLeadingAsciiWhitespace(line);
    if (line.front() == '#') continue;
    if (absl::StartsWith(line, "/a/")) return Form::kDump;
    if (line.front() == '{' || line.front() == '[') return Form::kApiReply;
    if (absl::StartsWithIgnoreCase(line, "format:")) return Form::kFacts;
    break;
  }
  const bool utf16 = absl::StrContains(start.substr(0, kSniffedBytes), '\0');
  return utf16 || EndsLinesWithCr(start) ? Form::kUnstreamedTable : Form::kTable;
}

absl::Status At(const std::string& where, const absl::Status& status) {
  return {status.code(), absl::StrCat(where, ": ", status.message())};
}

absl::Status ReadRow(absl::string_view line, bool ended, EdgeRowReader& rows, AssertionSink& sink) {
  const absl::StatusOr<std::string> text = DecodeFile({line.data(), line.size()}, "");
  if (!text.ok()) return Invalid("is not UTF-8; save the file as UTF-8");
  return rows.Read(*text, ended, sink);
}

absl::Status ReadLines(const std::string& name, Form form, LineReader& reader, EdgeRowReader& rows,
                       AssertionSink& sink, const OnProgress& on_progress) {
  absl::string_view line;
  while (true) {
    ASSIGN_OR_RETURN(const bool more, reader.Next(line));
    if (!more) return absl::OkStatus();
    const int64_t number = reader.line_number();
    if (number == 1) absl::ConsumePrefix(&line, kByteOrderMark);
    if (line.empty() || (form == Form::kDump && line.front() == '#')) continue;
    const absl::Status status = form == Form::kDump
                                    ? ReadDumpLine(line, sink)
                                    : ReadRow(line, reader.line_ended(), rows, sink);
    if (!status.ok()) return At(absl::StrCat(name, ":", number), status);
    if (on_progress && number % kLinesPerProgress == 0) {
      on_progress({name, number, reader.share_read()});
    }
  }
}

absl::Status ReadFile(const std::filesystem::path& path, AssertionSink& sink,
                      std::vector<facts::File>& facts_files, const OnProgress& on_progress) {
  const std::string name = path.string();
  ASSIGN_OR_RETURN(LineReader reader, LineReader::Open(path));
  ASSIGN_OR_RETURN(const absl::string_view start, reader.Peek());
  const Form form = FormOf(path, start);
  EdgeRowReader rows;
  if (form == Form::kDump || form == Form::kTable) {
    RETURN_IF_ERROR(ReadLines(name, form, reader, rows, sink, on_progress));
  } else {
    ASSIGN_OR_RETURN(const std::string bytes, reader.ReadAll(kMaxWholeFileBytes));
    ASSIGN_OR_RETURN(std::string text, DecodeFile(bytes, name));
    if (EndsLinesWithCr(text)) std::ranges::replace(text, '\r', '\n');
    if (form == Form::kFacts) {
      // It would replace the earlier file of its name, and so lose those facts.
      if (absl::StripAsciiWhitespace(text).empty()) {
        return Invalid(name + ": is empty; start it with \"format: 1\"");
      }
      facts_files.push_back({name, std::move(text)});
      return absl::OkStatus();
    }
    if (form == Form::kApiReply) {
      const absl::Status status = ReadApiReply(text, sink).status();
      return status.ok() ? status : Invalid(name, ": ", status.message());
    }
    int number = 0;
    for (const absl::string_view line : absl::StrSplit(text, '\n')) {
      const absl::Status status = rows.Read(absl::StripSuffix(line, "\r"), /*ended=*/true, sink);
      if (++number; !status.ok()) return At(absl::StrCat(name, ":", number), status);
    }
  }
  if (form == Form::kDump || rows.started()) return absl::OkStatus();
  return Invalid(
      name, ": holds no edges; give ConceptNet's dump, a reply of its API, a facts file, or a ",
      "table with the header relation,start,end,weight");
}

}  // namespace

absl::Status JoinEdges(const Environment& environment, const std::string& added,
                       std::string& hash) {
  std::string joined;
  if (!hash.empty()) {
    // From the blob, which is checked in full, so that no damage to a copy becomes knowledge.
    ASSIGN_OR_RETURN(const std::string bytes, GetKnowledgeBlob(*environment.blobs, hash));
    ASSIGN_OR_RETURN(const EdgeTable old, EdgeTable::Open(bytes));
    ASSIGN_OR_RETURN(const EdgeTable fresh, EdgeTable::Open(added));
    EdgeTableBuilder builder;
    absl::Status status;
    for (const EdgeTable& table : {old, fresh}) {
      table.ForEach([&](const Edge& edge) {
        if (status.ok()) status = builder.Add(edge);
      });
    }
    RETURN_IF_ERROR(status);
    joined = std::move(builder).Finish();
  }
  ASSIGN_OR_RETURN(std::string kept, environment.blobs->Keep(hash.empty() ? added : joined));
  if (kept != hash) ForgetLocalCopy(environment, hash);
  hash = std::move(kept);
  // So that the next command finds it ready to map.
  return OpenStoredTable(environment, hash).status();
}

absl::StatusOr<ImportReport> ImportKnowledge(const Environment& environment,
                                             const std::vector<std::filesystem::path>& files,
                                             const OnProgress& on_progress) {
  // Better to learn that the store is out of reach before a minute of reading than after.
  RETURN_IF_ERROR(ReadKnowledgeManifest(*environment.store).status());
  ImportReport report;
  std::vector<facts::File> facts_files;
  std::string edges;
  {
    AssertionSink sink;
    for (const std::filesystem::path& path : files) {
      RETURN_IF_ERROR(ReadFile(path, sink, facts_files, on_progress));
    }
    report = {sink.read, sink.kept, static_cast<int>(facts_files.size())};
    edges = std::move(sink.builder).Finish();
  }
  Change origins;
  const auto edit = [&](KnowledgeManifest& manifest) -> absl::Status {
    ASSIGN_OR_RETURN(AddedFacts added, AddFacts(environment, facts_files, manifest));
    report.notes = std::move(added.notes);
    origins = std::move(added.origins);
    if (report.kept == 0) return absl::OkStatus();
    return JoinEdges(environment, edges, manifest.imported_edges);
  };
  ASSIGN_OR_RETURN(report.changed, EditKnowledgeManifest(*environment.store, edit));
  if (!facts_files.empty()) RETURN_IF_ERROR(environment.store->Commit(origins).status());
  return report;
}

absl::Status ClearKnowledge(const Environment& environment) {
  const absl::StatusOr<KnowledgeManifest> old = ReadKnowledgeManifest(*environment.store);
  ASSIGN_OR_RETURN(const std::optional<std::string> era, environment.store->Get(kKnowledgeEraKey));
  Change change;
  change.Delete(kKnowledgeManifestKey).Put(kKnowledgeEraKey, ContentHash(era.value_or("")));
  RETURN_IF_ERROR(environment.store->Commit(change).status());
  if (old.ok()) {
    ForgetLocalCopy(environment, old->imported_edges);
    ForgetLocalCopy(environment, old->looked_up_edges);
  }
  return absl::OkStatus();
}

}  // namespace diorama::expander
