#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "absl/status/status.h"

namespace diorama::expander {

inline constexpr char kConceptNetDumpUrl[] =
    "https://s3.amazonaws.com/conceptnet/downloads/2019/edges/conceptnet-assertions-5.7.0.csv.gz";

struct DownloadOptions {
  std::chrono::milliseconds pause{1000};  // Between attempts.
  // `total` is 0 if the server does not say.
  std::function<void(int64_t bytes, int64_t total)> on_progress;
};

// Fetches `url` into `path`.part, and renames that when it is whole. A broken transfer is taken up
// where it stopped, in this call or a later one, unless the file has changed on the server.
absl::Status Download(const std::string& url, const std::filesystem::path& path,
                      const DownloadOptions& options = {});

}  // namespace diorama::expander
