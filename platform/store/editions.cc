#include "platform/store/editions.h"

#include <string_view>
#include <utility>

#include "common/status.h"
#include "common/utf8.h"
#include "platform/blobs/content_hash.h"
#include "platform/store/forwarding_store.h"

namespace diorama {
namespace {

constexpr char kEditionMark = '@';
// A scene's knowledge may go on with the version of the crowd's votes.
constexpr char kMarks[] = "@~";

std::string TextKey(const std::string& hash) { return "edition/text/" + hash; }

std::optional<std::string> EditionOf(const std::string& version) {
  const size_t mark = version.find(kEditionMark);
  if (mark == std::string::npos) return std::nullopt;
  const std::string rest = version.substr(mark + 1);
  return rest.substr(0, rest.find_first_of(kMarks));
}

absl::StatusOr<std::string> ReadText(Store& store, const std::string& hash) {
  ASSIGN_OR_RETURN(std::optional<std::string> text, store.Get(TextKey(hash)));
  if (text) return *std::move(text);
  return absl::FailedPreconditionError(
      "this store has never had the edition " + Quoted(hash) +
      "; ask for a version that was made here, or the current one");
}

}  // namespace

absl::StatusOr<Edition> ReadEdition(Store& store, const std::string& key) {
  Edition edition;
  ASSIGN_OR_RETURN(edition.hash, store.Get(key));
  if (edition.hash) {
    ASSIGN_OR_RETURN(edition.text, ReadText(store, *edition.hash));
  }
  return edition;
}

absl::StatusOr<bool> CommitEdition(Store& store, const std::string& key, const Edition& before,
                                   const std::string& text) {
  const std::string hash = ContentHash(text);
  return store.Commit(Change().Expect(key, before.hash).Put(TextKey(hash), text).Put(key, hash));
}

std::string VersionWithEdition(const std::string& installed, const std::string& text) {
  return text.empty() ? installed : installed + kEditionMark + ContentHash(text);
}

bool SameInstalledData(const std::string& version, const std::string& other) {
  const auto installed = [](std::string_view whole) {
    return whole.substr(0, whole.find_first_of(kMarks));
  };
  return installed(version) == installed(other);
}

absl::Status CheckEdition(Store& store, const std::string& version) {
  const std::optional<std::string> hash = EditionOf(version);
  return hash ? ReadText(store, *hash).status() : absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Store>> StoreAtVersion(std::shared_ptr<Store> store,
                                                      const std::string& version,
                                                      const std::string& key) {
  RETURN_IF_ERROR(CheckEdition(*store, version));
  return std::make_shared<ForwardingStore>(
      std::move(store), [key, hash = EditionOf(version)](const std::string& read, auto& value) {
        if (read.starts_with(key)) value = hash;
      });
}

}  // namespace diorama
