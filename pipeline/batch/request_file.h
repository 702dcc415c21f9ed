#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "pipeline/batch/written_values.h"

namespace diorama::pipeline {

inline constexpr size_t kMaxRequestFileBytes = size_t{256} << 20;
inline constexpr int64_t kMaxBatchScenes = 1'000'000;

// A row, which asks for one scene for each of its seeds.
struct RequestRow {
  int line = 0;
  v1::SceneRequest request;
  SeedRange seeds;
  std::string id;  // Empty for the default.
  // Why it is a bad row, starting with its file and line.
  std::string problem;

  std::string IdFor(uint32_t seed) const;
};

struct RequestFile {
  std::vector<RequestRow> rows;
  std::vector<std::string> notes;
};

// Reads a table or JSON Lines, known by the content. What a row leaves out comes from `defaults`. A
// bad row is no error; INVALID_ARGUMENT is for a file that cannot be read as a whole.
absl::StatusOr<RequestFile> ReadRequestFile(const std::filesystem::path& path,
                                            const RequestRow& defaults);

}  // namespace diorama::pipeline
