#pragma once

#include "pipeline/batch/catalog_storage.h"
#include "pipeline/batch/request_file.h"

namespace diorama::pipeline {

struct BatchTally {
  int to_make = 0;
  int kept = 0;  // From an earlier run.
  int made = 0;
  int failed = 0;
  double seconds = 0;
};

struct BatchOptions {
  std::string source;  // The file of requests, for messages.
  Wanted wanted;       // Of every row.
  bool overwrite = false;
  int threads = 1;  // Scenes at once.
  // Given the threads of each scene, and the versions that the catalog was begun with, if any.
  std::function<absl::StatusOr<std::unique_ptr<SceneMaker>>(int, const v1::Versions&)> open_maker;
  // These two are called one at a time. A line is a note, or a row's failure that is news.
  std::function<void(const std::string& line)> tell;
  std::function<void(const BatchTally&)> on_progress;
};

// Makes the rows' scenes that the catalog lacks, and then its manifest and gallery. A row that
// fails is reported and the rest go on. An error is something that would fail them all, such as a
// full disk; what was done by then is kept.
absl::StatusOr<BatchTally> RunBatch(const std::vector<RequestRow>& rows,
                                    const BatchOptions& options, CatalogStorage& storage);

}  // namespace diorama::pipeline
