// What users add to a service's data has editions: every one stays in the store under its hash, and
// a key names the current one. A service's version is "INSTALLED" or "INSTALLED@EDITION", so a
// process with the same installed data can open any version that there has ever been.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "platform/store/store.h"

namespace diorama {

// How each key that names a current edition starts.
inline constexpr char kCurrentEdition[] = "edition/current/";

struct Edition {
  std::optional<std::string> hash;  // None until something is added.
  std::string text;
};

absl::StatusOr<Edition> ReadEdition(Store& store, const std::string& key);

// Makes `text` the current edition. False if that is no longer `before`.
absl::StatusOr<bool> CommitEdition(Store& store, const std::string& key, const Edition& before,
                                   const std::string& text);

// `text` is the edition's, or empty if there is none.
std::string VersionWithEdition(const std::string& installed, const std::string& text);

// Whether two versions differ only in what was added.
bool SameInstalledData(const std::string& version, const std::string& other);

// FAILED_PRECONDITION if `version` names an edition that the store has never had.
absl::Status CheckEdition(Store& store, const std::string& version);

// A view of `store` in which keys that start with `key` name the edition of `version`.
absl::StatusOr<std::shared_ptr<Store>> StoreAtVersion(std::shared_ptr<Store> store,
                                                      const std::string& version,
                                                      const std::string& key = kCurrentEdition);

}  // namespace diorama
