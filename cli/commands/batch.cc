#include <iostream>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "cli/batch/batch_report.h"
#include "cli/batch/batch_run.h"
#include "cli/batch/bucket_storage.h"
#include "cli/batch/folder_storage.h"
#include "cli/batch/gallery_pages.h"
#include "cli/commands/commands.h"
#include "cli/model_flags.h"
#include "cli/shared_flags.h"
#include "common/status_macros.h"

namespace diorama::cli {
namespace {

// Scenes in flight at a server: enough to keep a small cluster busy, and few beside its queue.
constexpr int kScenesAtServer = 32;

absl::StatusOr<RequestRow> ReadDefaults(const Arguments& arguments) {
  RequestRow defaults{.seeds = {kDefaultSeed, kDefaultSeed}};
  RETURN_IF_ERROR(ApplyPlacerFlags(arguments, defaults.request));
  for (const std::string& source : arguments.List("--sources"))
    defaults.request.add_sources(source);
  ApplyModelFlags(arguments, *defaults.request.mutable_models());
  if (arguments.Has("--seed")) {
    const absl::StatusOr<SeedRange> seeds = ParseSeedRange(arguments.Text("--seed"));
    RETURN_IF_ERROR(Blame("--seed", seeds.status()));
    defaults.seeds = *seeds;
  }
  return defaults;
}

absl::StatusOr<BatchOptions> ReadOptions(const Arguments& arguments) {
  BatchOptions options{.source = arguments.Text("REQUESTS"), .server = arguments.Text("--server")};
  ASSIGN_OR_RETURN(const Formats formats, ReadFormats(arguments));
  options.wanted = {formats, formats.json && !formats.glb && !arguments.Has("--no-models")};
  ASSIGN_OR_RETURN(options.threads, ReadThreads(arguments));
  if (!options.server.empty() && !arguments.Has("--threads")) options.threads = kScenesAtServer;
  options.versions = ReadVersionFlags(arguments);
  return options;
}

absl::StatusOr<std::unique_ptr<CatalogStorage>> OpenStorage(const Arguments& arguments) {
  const std::string out = arguments.Text("--out");
  if (!absl::StrContains(out, "://")) return OpenFolderStorage(out);
  ASSIGN_OR_RETURN(Bucket bucket, Bucket::WithKeys(out, arguments.Text("--bucket-keys-file")));
  ASSIGN_OR_RETURN(std::shared_ptr<BucketClient> client,
                   BucketClient::Make(std::move(bucket), "--out"));
  return MakeBucketStorage(std::move(client));
}

void NoteMixedVersions(const std::vector<const v1::CatalogEntry*>& entries) {
  std::set<std::string> versions;
  for (const v1::CatalogEntry* entry : entries) {
    if (entry->has_versions()) versions.insert(entry->versions().SerializeAsString());
  }
  if (versions.size() < 2) return;
  std::cerr << "note: the facts, the models or Diorama changed between this catalog's runs; the "
               "manifest has each scene's versions, and a new folder would have one\n";
}

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const RequestRow defaults, ReadDefaults(arguments));
  ASSIGN_OR_RETURN(const BatchOptions options, ReadOptions(arguments));
  ASSIGN_OR_RETURN(const RequestFile requests, ReadRequestFile(options.source, defaults));
  for (const std::string& note : requests.notes) std::cerr << "note: " << note << "\n";
  ASSIGN_OR_RETURN(std::unique_ptr<CatalogStorage> storage, OpenStorage(arguments));
  const bool overwrite = arguments.Has("--overwrite");
  if (!overwrite) RETURN_IF_ERROR(CheckGalleryPages(*storage));
  ASSIGN_OR_RETURN(const std::unique_ptr<Catalog> catalog,
                   Catalog::Open(std::move(storage), overwrite));
  for (const std::string& file : catalog->edited()) {
    std::cerr << "note: " << file << " has been edited, and stays so\n";
  }

  const absl::StatusOr<BatchTally> tally = RunBatch(requests.rows, options, *catalog);
  if (!tally.ok()) {
    return {tally.status().code(),
            absl::StrFormat("%s; then run this again to go on", tally.status().message())};
  }
  ASSIGN_OR_RETURN(const auto entries, catalog->Settle());
  RETURN_IF_ERROR(WriteGallery(catalog->storage(), entries));
  NoteMixedVersions(entries);
  const std::string summary =
      absl::StrFormat("%d made in %s, %d already there, %d failed; see %s", tally->made,
                      RoughDuration(tally->seconds), tally->kept, tally->failed,
                      catalog->storage().Locate("index.html"));
  if (tally->failed > 0) return absl::NotFoundError(summary);
  std::cerr << summary << "\n";
  return absl::OkStatus();
}

}  // namespace

Command BatchCommand() {
  return {
      .name = "batch",
      .summary = "Make a catalog of scenes, with a manifest and a gallery; run again to resume",
      .parameters = {{.name = "REQUESTS",
                      .help = "CSV with the columns prompt, id, seed, size; or JSON Lines",
                      .required = true},
                     {"--out", "DIR", "The catalog's folder, or https://HOST/BUCKET/FOLDER", true},
                     OverwriteFlag(),
                     {"--bucket-keys-file", "FILE", "That bucket's keys, as in ~/.aws/credentials"},
                     {"--seed", "N[-M]", "The seeds of rows that give none; 1 by default"},
                     FormatsFlag("all"),
                     {"--no-models", "", "Without glb, do not store the layouts' models"},
                     PictureSizeFlag(),
                     EngineFlag(),
                     AgentRadiusFlag(),
                     MaxTrianglesFlag(),
                     RestartsFlag(),
                     AlgorithmFlag(),
                     SourcesFlag(),
                     LibrariesFlag(),
                     LicencesFlag(),
                     KnowledgeVersionFlag(),
                     LibraryVersionFlag(),
                     {"--threads", "N", "Scenes at once: all cores, or 32 at a server"},
                     ServerFlag()},
      .run = Run};
}

}  // namespace diorama::cli
