#include "platform/config/bundle.h"

#include <zlib.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>
#include <system_error>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/parallel.h"
#include "common/status.h"
#include "platform/blobs/content_hash.h"
#include "platform/blobs/folder_blob_store.h"
#include "platform/files/files.h"
#include "platform/files/mapped_file.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr char kHeading[] = "diorama bundle, format ";
constexpr char kLastLine[] = "end ";
constexpr size_t kMaxIndexBytes = size_t{256} << 20;

absl::Status Damaged(const fs::path& file, const char* how) {
  return absl::DataLossError(absl::StrCat(
      file.string(), ": ", how,
      ", so the bundle is damaged; copy it again as binary files, or run `diorama bundle`"));
}

bool ReadLine(absl::string_view line, BundleIndex& index) {
  if (absl::ConsumePrefix(&line, "value ")) {
    const std::pair<std::string, absl::string_view> fields = absl::StrSplit(line, ' ');
    return absl::Base64Unescape(fields.second, &index.values[fields.first]);
  }
  const std::vector<absl::string_view> fields = absl::StrSplit(line, absl::MaxSplits(' ', 3));
  BundleIndex::File& file = index.files.emplace_back();
  return fields.size() == 4 && fields[0] == "file" && absl::SimpleAtoi(fields[1], &file.size) &&
         absl::SimpleAtoi(fields[2], &file.checksum) && absl::CUnescape(fields[3], &file.path);
}

absl::Status CheckFile(const fs::path& bundle, const BundleIndex::File& file) {
  const fs::path path = bundle / file.path;
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error) return Damaged(path, "is missing");
  if (size != file.size) return Damaged(path, "has another size than was written");
  if (file.checksum == 0) return absl::OkStatus();
  ASSIGN_OR_RETURN(const MappedFile mapped, MappedFile::Open(path));
  return BundleChecksum({mapped.bytes().data(), mapped.bytes().size()}) == file.checksum
             ? absl::OkStatus()
             : Damaged(path, "has other bytes than were written");
}

// Keys and streams of what users add and of the crowd's votes.
bool IsBundled(const std::string& name) {
  return name.starts_with("edition/") || name.starts_with("knowledge/") ||
         name.starts_with("crowd/");
}

class BundledStore final : public Store {
 public:
  BundledStore(fs::path bundle, std::shared_ptr<Store> own, int threads)
      : bundle_(std::move(bundle)), own_(std::move(own)), threads_(threads) {}

  absl::StatusOr<Values> GetMany(const std::vector<std::string>& keys) override {
    std::call_once(opened_, [this] { values_ = Open(); });
    RETURN_IF_ERROR(values_.status());
    Values values(keys.size());
    if (!std::ranges::all_of(keys, IsBundled)) {
      ASSIGN_OR_RETURN(values, own_->GetMany(keys));
    }
    for (size_t i = 0; i < keys.size(); ++i) {
      if (!IsBundled(keys[i])) continue;
      const auto found = values_->find(keys[i]);
      values[i] = found == values_->end() ? std::nullopt : std::optional(found->second);
    }
    return values;
  }

  absl::StatusOr<bool> Commit(const Change& change) override {
    if (std::ranges::none_of(change.writes, IsBundled, &Change::Write::name)) {
      return own_->Commit(change);
    }
    return absl::FailedPreconditionError(absl::StrCat(
        "knowledge, votes and models come from the bundle ", bundle_.string(),
        ", which is only read; change them without DIORAMA_BUNDLE, and write it again"));
  }

  absl::StatusOr<Entries> Read(const std::string& stream, const std::string& after,
                               int limit) override {
    return IsBundled(stream) ? Entries() : own_->Read(stream, after, limit);
  }
  absl::StatusOr<int64_t> Length(const std::string& stream) override {
    return IsBundled(stream) ? 0 : own_->Length(stream);
  }
  absl::StatusOr<Entries> Claim(const std::string& stream, int limit,
                                std::chrono::milliseconds lease) override {
    return own_->Claim(stream, limit, lease);
  }
  absl::Status Renew(const std::string& stream, const std::vector<std::string>& ids) override {
    return own_->Renew(stream, ids);
  }

 private:
  using Bundled = std::map<std::string, std::string>;

  absl::StatusOr<Bundled> Open() const {
    ASSIGN_OR_RETURN(BundleIndex index, ReadBundleIndex(bundle_));
    RETURN_IF_ERROR(TryInParallel(static_cast<int>(index.files.size()), threads_,
                                  [&](int i) { return CheckFile(bundle_, index.files[i]); }));
    return std::move(index.values);
  }

  const fs::path bundle_;
  const std::shared_ptr<Store> own_;
  const int threads_;
  std::once_flag opened_;
  absl::StatusOr<Bundled> values_;
};

class BundledBlobs final : public BlobStore {
 public:
  BundledBlobs(const fs::path& bundle, std::shared_ptr<BlobStore> own)
      : bundled_(bundle / kBundleBlobsFolder), own_(std::move(own)) {}

  absl::StatusOr<std::string> Put(std::string_view bytes) override { return own_->Put(bytes); }
  absl::StatusOr<std::string> Keep(std::string_view bytes) override { return own_->Keep(bytes); }
  absl::StatusOr<std::string> Get(const std::string& hash) override {
    absl::StatusOr<std::string> bytes = own_->Get(hash);
    if (!absl::IsNotFound(bytes.status()) || !bundled_.Contains(hash)) return bytes;
    bytes = bundled_.Get(hash);
    if (!absl::IsNotFound(bytes.status())) return bytes;
    return Damaged(bundled_.KeptPathOf(hash), "has other bytes than were written");
  }
  bool Contains(const std::string& hash) override {
    return own_->Contains(hash) || bundled_.Contains(hash);
  }

 private:
  FolderBlobStore bundled_;  // All are kept ones, which it never deletes.
  const std::shared_ptr<BlobStore> own_;
};

}  // namespace

std::string BundleIndex::Text() const {
  std::string text = absl::StrCat(kHeading, kBundleFormat, "\n");
  for (const File& file : files) {
    absl::StrAppend(&text, "file ", file.size, " ", file.checksum, " ", absl::CEscape(file.path),
                    "\n");
  }
  for (const auto& [key, value] : values) {
    absl::StrAppend(&text, "value ", key, " ", absl::Base64Escape(value), "\n");
  }
  return absl::StrCat(text, kLastLine, ContentHash(text), "\n");
}

uint32_t BundleChecksum(std::string_view bytes) {
  return std::max<uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()),
                            1);
}

absl::StatusOr<BundleIndex> ReadBundleIndex(const fs::path& bundle) {
  const fs::path path = bundle / kBundleIndexFile;
  const absl::StatusOr<std::string> text = ReadFile(path, kMaxIndexBytes);
  if (!text.ok() || !text->starts_with(kHeading)) {
    return Invalid(bundle.string(), " is no bundle (",
                   text.ok() ? path.string() + " is not its index" : text.status().message(),
                   "); name a folder that `diorama bundle --out` wrote");
  }
  std::vector<absl::string_view> lines = absl::StrSplit(*text, '\n', absl::SkipEmpty());
  int format = 0;
  if (absl::SimpleAtoi(absl::StripPrefix(lines.front(), kHeading), &format) &&
      format > kBundleFormat) {
    return absl::FailedPreconditionError(absl::StrCat(
        bundle.string(), ": is a bundle of format ", format, ", and this release reads ",
        kBundleFormat, "; upgrade Diorama, or write the bundle with this release"));
  }
  const std::string_view listed(text->data(), lines.back().data() - text->data());
  BundleIndex index;
  const auto read = [&](absl::string_view line) { return ReadLine(line, index); };
  if (format != kBundleFormat || lines.size() < 2 ||
      lines.back() != kLastLine + ContentHash(listed) ||
      !std::all_of(lines.begin() + 1, lines.end() - 1, read)) {
    return Damaged(path, "has other bytes than were written");
  }
  return index;
}

Environment WithBundle(Environment environment) {
  const fs::path& bundle = environment.folders.bundle;
  if (bundle.empty()) return environment;
  environment.store =
      std::make_shared<BundledStore>(bundle, environment.store, environment.threads);
  environment.blobs = std::make_shared<BundledBlobs>(bundle, environment.blobs);
  return environment;
}

}  // namespace diorama
