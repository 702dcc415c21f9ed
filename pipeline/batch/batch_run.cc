#include "pipeline/batch/batch_run.h"

#include <algorithm>
#include <atomic>
#include <chrono>

#include "absl/strings/str_cat.h"
#include "common/parallel.h"
#include "pipeline/batch/catalog.h"
#include "pipeline/batch/gallery_pages.h"
#include "platform/blobs/content_hash.h"

namespace diorama::pipeline {
namespace {

struct Task {
  const RequestRow* row;
  uint32_t seed;
  Wanted wanted;  // With no scene yet.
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
  v1::GenerateRequest request = task.wanted.request;
  *request.mutable_scene() = RequestFor(task);
  ASSIGN_OR_RETURN(MadeScene made, maker.Make(std::move(request), {}));
  return catalog.Add(EntryFor(task), task.wanted, std::move(made), maker);
}

absl::Status MakeMissing(const std::vector<RequestRow>& rows, const BatchOptions& options,
                         Catalog& catalog, BatchTally& tally) {
  std::vector<Task> bad_rows;
  std::vector<Task> tasks;
  for (const RequestRow& row : rows) {
    if (!row.problem.empty()) bad_rows.push_back({&row, row.seeds.first});
    for (int64_t seed = row.seeds.first; seed <= row.seeds.last && row.problem.empty(); ++seed) {
      Task task{&row, static_cast<uint32_t>(seed), options.wanted};
      const bool is_held = catalog.Holds(EntryFor(task), task.wanted);
      tally.kept += is_held ? 1 : 0;
      if (!is_held) tasks.push_back(std::move(task));
    }
  }
  tally.to_make = bad_rows.size() + tasks.size();
  // Whole scenes side by side use the cores best. Only a few scenes need more than one each.
  const int threads_each = std::max(1, options.threads / std::max<int>(1, tasks.size()));
  const v1::Versions earlier = tasks.empty() ? v1::Versions() : catalog.Versions();
  ASSIGN_OR_RETURN(const auto maker, options.open_maker(threads_each, earlier));

  const auto start = std::chrono::steady_clock::now();
  std::mutex mutex;
  std::set<std::string> told;
  const auto finish = [&](const Task& task, const std::string& error) {
    const std::lock_guard lock(mutex);
    ++(error.empty() ? tally.made : tally.failed);
    tally.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (!error.empty() && told.insert(error).second) options.tell(error);
    options.on_progress(tally);
    return error.empty() ? absl::OkStatus() : catalog.AddFailure(EntryFor(task), error);
  };
  // Bad rows go first, so that the user hears of them at once.
  for (const Task& task : bad_rows) RETURN_IF_ERROR(finish(task, task.row->problem));
  std::atomic<bool> stopped = false;
  absl::Status first_error;
  ParallelFor(tasks.size(), options.threads, [&](int index, int /*worker*/) {
    if (stopped) return;
    const Task& task = tasks[index];
    absl::Status status = MakeScene(task, *maker, catalog);
    if (status.ok()) status = finish(task, "");
    if (IsOfOneScene(status)) {
      status =
          finish(task, absl::StrCat(options.source, ":", task.row->line, ": ", status.message()));
    }
    if (!status.ok() && !stopped.exchange(true)) first_error = status;
  });
  return first_error;
}

}  // namespace

absl::StatusOr<BatchTally> RunBatch(const std::vector<RequestRow>& rows,
                                    const BatchOptions& options, CatalogStorage& storage) {
  if (!options.overwrite) RETURN_IF_ERROR(CheckGalleryPages(storage));
  Catalog catalog(storage, options.overwrite);
  ASSIGN_OR_RETURN(const std::set<std::string> edited, catalog.Open());
  for (const auto& file : edited) options.tell("note: " + file + " has been edited, and stays so");
  BatchTally tally;
  if (const absl::Status ran = MakeMissing(rows, options, catalog, tally); !ran.ok()) {
    return absl::Status(ran.code(), absl::StrCat(ran.message(), "; then run this again to go on"));
  }
  ASSIGN_OR_RETURN(const auto entries, catalog.Settle());
  RETURN_IF_ERROR(WriteGallery(storage, entries, catalog.floor_plans()));
  std::set<std::string> versions;
  for (const v1::CatalogEntry* entry : entries) {
    if (entry->has_versions()) versions.insert(entry->versions().SerializeAsString());
  }
  if (versions.size() < 2) return tally;
  options.tell(
      "note: the facts, the models or Diorama changed between this catalog's runs; the "
      "manifest has each scene's versions, and a new folder would have one");
  return tally;
}

}  // namespace diorama::pipeline
