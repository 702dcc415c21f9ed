#include "cli/batch/batch_run.h"

#include <algorithm>
#include <atomic>

#include "absl/strings/str_cat.h"
#include "cli/batch/batch_report.h"
#include "common/parallel.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"

namespace diorama::cli {
namespace {

struct Task {
  const RequestRow* row;
  uint32_t seed;
  Holding wanted;
};

v1::SceneRequest RequestFor(const Task& task) {
  v1::SceneRequest request = task.row->request;
  request.set_seed(task.seed);
  return request;
}

v1::CatalogEntry EntryFor(const Task& task) {
  v1::CatalogEntry entry;
  entry.set_line(task.row->line);
  entry.set_prompt(task.row->request.prompt());
  entry.set_seed(task.seed);
  if (!task.row->problem.empty()) return entry;
  entry.set_id(task.row->IdFor(task.seed));
  // The wire form, unlike JSON, stays the same when the message gains a field.
  entry.set_fingerprint(ContentHash(RequestFor(task).SerializeAsString()));
  return entry;
}

// ABORTED is a request that kept killing a server's workers.
bool IsOfOneScene(const absl::Status& error) {
  return absl::IsInvalidArgument(error) || absl::IsNotFound(error) || absl::IsInternal(error) ||
         absl::IsAborted(error);
}

absl::Status MakeScene(const Task& task, SceneMaker& maker, Catalog& catalog) {
  ASSIGN_OR_RETURN(const MadeScene made, maker.Make(RequestFor(task), task.wanted.formats, {}));
  if (task.wanted.models) RETURN_IF_ERROR(catalog.AddModels(made.scene, maker));
  return catalog.Add(EntryFor(task), made, task.wanted, maker);
}

absl::Status RunTask(const Task& task, const BatchOptions& options, SceneMaker& maker,
                     Catalog& catalog, BatchReport& report) {
  std::string error = task.row->problem;
  if (error.empty()) {
    const absl::Status status = MakeScene(task, maker, catalog);
    if (status.ok()) report.Made();
    if (!IsOfOneScene(status)) return status;
    error = absl::StrCat(options.source, ":", task.row->line, ": ", status.message());
  }
  report.Failed(error);
  return catalog.AddFailure(EntryFor(task), error);
}

}  // namespace

absl::StatusOr<BatchTally> RunBatch(const std::vector<RequestRow>& rows,
                                    const BatchOptions& options, Catalog& catalog) {
  // Bad rows go first, so that the user hears of them at once.
  std::vector<Task> tasks;
  for (const RequestRow& row : rows) {
    if (!row.problem.empty()) tasks.push_back({&row, row.seeds.first});
  }
  const int bad_rows = tasks.size();
  int kept = 0;
  for (const RequestRow& row : rows) {
    for (int64_t seed = row.seeds.first; seed <= row.seeds.last && row.problem.empty(); ++seed) {
      Task task{&row, static_cast<uint32_t>(seed), options.wanted};
      const std::optional<Holding> held = catalog.Find(EntryFor(task));
      if (held) task.wanted = Join(*held, options.wanted);
      if (held == task.wanted && catalog.IsComplete(row.IdFor(task.seed))) {
        ++kept;
      } else {
        tasks.push_back(task);
      }
    }
  }

  // Whole scenes side by side use the cores best. Only a few scenes need more than one each.
  const int scenes = tasks.size() - bad_rows;
  const int threads_each = std::max(1, options.threads / std::max(1, scenes));
  ASSIGN_OR_RETURN(const std::unique_ptr<SceneMaker> maker,
                   OpenSceneMaker({.server = options.server,
                                   .threads = threads_each,
                                   .batch = true,
                                   .versions = {options.versions, scenes > 0 ? catalog.Versions()
                                                                             : v1::Versions()}}));
  BatchReport report(tasks.size());
  for (int i = 0; i < bad_rows; ++i) {
    RETURN_IF_ERROR(RunTask(tasks[i], options, *maker, catalog, report));
  }
  std::atomic<bool> stopped = false;
  absl::Status first_error;
  ParallelFor(scenes, options.threads, [&](int index, int /*worker*/) {
    if (stopped) return;
    const absl::Status status = RunTask(tasks[bad_rows + index], options, *maker, catalog, report);
    if (!status.ok() && !stopped.exchange(true)) first_error = status;
  });
  report.Finish();
  RETURN_IF_ERROR(first_error);
  return BatchTally{report.made(), kept, report.failed(), report.Seconds()};
}

}  // namespace diorama::cli
