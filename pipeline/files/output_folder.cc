#include "pipeline/files/output_folder.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <deque>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "platform/blobs/blob_store.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/draft_file.h"
#include "platform/files/files.h"
#include "platform/files/held_signals.h"
#include "platform/json/json.h"

namespace diorama::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr char kRecordFile[] = ".diorama-files";
constexpr char kRecordHeading[] =
    "# format 1: the files that Diorama wrote here, and may replace\n";

// A line of the record.
struct Written {
  std::string hash;
  std::string stem;
  std::string subject;  // The hash of what it shows.
};
using Record = std::map<std::string, Written>;

Record ReadRecord(const fs::path& folder) {
  Record record;
  const std::string text = ReadFile(folder / kRecordFile, kMaxBlobBytes).value_or("");
  for (const absl::string_view line : absl::StrSplit(text, absl::ByAnyChar("\r\n"))) {
    const std::vector<std::string> words = absl::StrSplit(line, absl::MaxSplits(' ', 3));
    // It may have come with the folder from anywhere, and what it names may be removed.
    if (words.size() == 4 && IsContentHash(words[0]) && !words[3].starts_with('/') &&
        !absl::StrContains(words[3], "..")) {
      record[words[3]] = {words[0], words[1], words[2]};
    }
  }
  return record;
}

}  // namespace

absl::Status CheckOutputFolder(const fs::path& folder) {
  if (folder.empty()) return Invalid("--out is empty; name a folder");
  std::error_code error;
  fs::path existing = fs::absolute(folder, error);
  while (existing.has_relative_path() && !fs::exists(existing, error)) {
    existing = existing.parent_path();
  }
  if (!fs::is_directory(existing, error)) {
    return Invalid(existing.string() + ": is a file; --out needs a folder");
  }
  // Only trying tells: permissions say nothing of a read-only mount, or for root.
  std::string probe = existing / ".draft-XXXXXX";
  const int file = mkstemp(probe.data());
  if (file < 0) return WriteError(folder, errno);
  close(file);
  unlink(probe.c_str());
  return absl::OkStatus();
}

absl::Status WriteTogether(const fs::path& folder, const std::vector<OutputFile>& files,
                           const std::vector<std::string>& gone) {
  const HeldSignals held;
  std::error_code error;
  std::deque<DraftFile> drafts;
  for (const auto& [name, bytes] : files) {
    if (fs::is_directory(folder / name, error)) return WriteError(folder / name, EISDIR);
    RETURN_IF_ERROR(drafts.emplace_back(folder / name, DraftFile::Options()).Append(bytes));
  }
  for (const std::string& name : gone) fs::remove(folder / name, error);
  for (DraftFile& draft : drafts) RETURN_IF_ERROR(draft.Publish());
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> WriteOutput(const fs::path& folder, Output output,
                                                     bool overwrite) {
  Record record = ReadRecord(folder);
  Existing existing{.read = [&](const std::string& name) -> absl::StatusOr<std::string> {
    std::error_code error;
    if (!fs::is_regular_file(folder / name, error)) return absl::NotFoundError(name);
    // What cannot be read cannot be known to be ours.
    return ReadFile(folder / name, kMaxBlobBytes).value_or("unreadable");
  }};
  for (const auto& [name, written] : record) {
    if (written.stem == output.stem) existing.written[name] = written.hash;
  }
  const auto found = FilesToReplace(output, existing, overwrite);
  if (!found.ok()) return Invalid((folder / "").string(), found.status().message());

  const std::string json = output.stem + ".json";
  const auto printed = std::ranges::find(output.files, json, &OutputFile::name);
  const std::string subject =
      ContentHash(printed != output.files.end() ? printed->bytes : ToJson(output.subject));
  const std::string shown_before =
      found->contains(json) ? found->at(json) : ContentHash(existing.read(json).value_or(""));
  std::vector<std::string> gone;
  Record kept = record;
  std::erase_if(kept, [&](const auto& line) {
    return line.second.stem == output.stem && !(output.is_given && line.first == json);
  });
  for (const auto& [name, hash] : *found) {
    if (std::ranges::count(output.files, name, &OutputFile::name) > 0) continue;
    if ((existing.written.contains(name) ? record[name].subject : shown_before) != subject) {
      gone.push_back(name);
    } else if (!existing.written.contains(name) || existing.written[name] == hash) {
      kept[name] = {hash, output.stem, subject};
    }
  }
  for (const OutputFile& file : output.files) {
    if (output.is_given && file.name == json) continue;
    kept[file.name] = {file.name == json ? subject : ContentHash(file.bytes), output.stem, subject};
  }
  std::string text = kRecordHeading;
  for (const auto& [name, written] : kept) {
    absl::StrAppend(&text, written.hash, " ", written.stem, " ", written.subject, " ", name, "\n");
  }
  output.files.push_back({kRecordFile, text});
  RETURN_IF_ERROR(WriteTogether(folder, output.files, gone));
  std::vector<std::string> notes;
  for (const std::string& name : gone) {
    if (!name.starts_with(output.stem + ".")) continue;
    notes.push_back(absl::StrCat("removed ", (folder / name).lexically_normal().string(),
                                 ", which was of another ", output.stem));
  }
  return notes;
}

}  // namespace diorama::pipeline
