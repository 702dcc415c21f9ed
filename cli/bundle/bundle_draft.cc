#include "cli/bundle/bundle_draft.h"

#include <cerrno>
#include <cstdlib>
#include <set>
#include <system_error>

#include "common/status.h"
#include "pipeline/files/output_folder.h"
#include "platform/files/draft_file.h"
#include "platform/files/files.h"
#include "platform/files/mapped_file.h"

namespace diorama::cli {
namespace {

namespace fs = std::filesystem;

absl::Status CheckReplaceable(const fs::path& out, bool overwrite) {
  std::error_code error;
  if (!fs::exists(out, error) || fs::is_empty(out, error)) return absl::OkStatus();
  const absl::StatusOr<BundleIndex> index = ReadBundleIndex(out);
  if (absl::IsInvalidArgument(index.status())) {
    return Invalid(out.string(), ": has files and is no bundle; name a new or empty folder");
  }
  if (overwrite) return absl::OkStatus();
  if (!index.ok()) {
    return Invalid(out.string(), ": is a damaged or newer bundle; add --overwrite to replace it");
  }
  std::set<fs::path> listed = {out / kBundleIndexFile};
  for (const BundleIndex::File& file : index->files) listed.insert(out / file.path);
  for (fs::recursive_directory_iterator file(out, error), end; !error && file != end;
       file.increment(error)) {
    if (std::error_code gone; !file->is_directory(gone) && !listed.contains(file->path())) {
      return Invalid(file->path().string(),
                     ": is no part of the bundle; move it away, or add --overwrite to lose it");
    }
  }
  return error ? WriteError(out, error.value()) : absl::OkStatus();
}

}  // namespace

BundleDraft::~BundleDraft() {
  std::error_code ignored;
  if (!scratch_.empty()) fs::remove_all(scratch_, ignored);
}

absl::Status BundleDraft::Begin(const fs::path& out, bool overwrite) {
  RETURN_IF_ERROR(pipeline::CheckOutputFolder(out));
  std::error_code error;
  out_ = fs::weakly_canonical(fs::absolute(out, error) / ".", error);
  if (!out_.has_filename()) out_ = out_.parent_path();
  RETURN_IF_ERROR(CheckReplaceable(out_, overwrite));
  fs::create_directories(out_.parent_path(), error);
  std::string scratch = out_.parent_path() / (std::string(DraftFile::kPrefix) + "XXXXXX");
  if (mkdtemp(scratch.data()) == nullptr) return WriteError(out_.parent_path(), errno);
  scratch_ = scratch;
  return absl::OkStatus();
}

absl::Status BundleDraft::Add(const fs::path& to, std::string_view bytes, Check check) {
  index_.files.push_back({to.lexically_relative(path()).generic_string(), bytes.size(),
                          check == Check::kAtOpening ? BundleChecksum(bytes) : 0});
  return WriteFileAtomically(to, bytes);
}

absl::Status BundleDraft::Copy(const fs::path& from, const fs::path& to, Check check) {
  const absl::StatusOr<MappedFile> file = MappedFile::Open(from);
  if (!file.ok()) return absl::FailedPreconditionError(file.status().message());
  return Add(to, {file->bytes().data(), file->bytes().size()}, check);
}

absl::Status BundleDraft::WriteIndex() const {
  return WriteFileAtomically(path() / kBundleIndexFile, index_.Text());
}

absl::Status BundleDraft::Publish() const {
  const fs::path old = scratch_ / "old";
  std::error_code error;
  if (fs::exists(out_, error)) fs::rename(out_, old, error);
  if (error) return WriteError(out_, error.value());
  fs::rename(path(), out_, error);
  if (!error) return absl::OkStatus();
  std::error_code ignored;
  fs::rename(old, out_, ignored);
  return WriteError(out_, error.value());
}

}  // namespace diorama::cli
