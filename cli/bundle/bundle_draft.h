#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "platform/config/bundle.h"

namespace diorama::cli {

// A bundle that is written beside its place, and appears there whole or not at all.
class BundleDraft {
 public:
  enum class Check {
    kAtOpening,
    kInUse,  // It has checksums of its own, and is too large to read for nothing.
  };

  BundleDraft() = default;
  // Leaves nothing behind but what was published.
  ~BundleDraft();
  BundleDraft(const BundleDraft&) = delete;
  BundleDraft& operator=(const BundleDraft&) = delete;

  // `out` must be missing, empty or a bundle. Without `overwrite`, that may hold no other files.
  absl::Status Begin(const std::filesystem::path& out, bool overwrite);

  // Where it is until it is published.
  std::filesystem::path path() const { return scratch_ / "new"; }

  // `to` is within path().
  absl::Status Add(const std::filesystem::path& to, std::string_view bytes, Check check);
  absl::Status Copy(const std::filesystem::path& from, const std::filesystem::path& to,
                    Check check);

  BundleIndex& index() { return index_; }
  // After it, the draft can be opened.
  absl::Status WriteIndex() const;

  absl::Status Publish() const;

 private:
  std::filesystem::path out_;
  std::filesystem::path scratch_;
  BundleIndex index_;
};

}  // namespace diorama::cli
