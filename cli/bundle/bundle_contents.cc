#include "cli/bundle/bundle_contents.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "embedded/embedded_services.h"
#include "pipeline/versions.h"
#include "platform/blobs/folder_blob_store.h"
#include "platform/knowledge/crowd_version.h"
#include "platform/knowledge/facts_files.h"
#include "platform/knowledge/wordnet_files.h"
#include "platform/store/editions.h"
#include "platform/store/forwarding_store.h"
#include "services/assets/added/added_models.h"
#include "services/assets/added/preparation.h"
#include "services/assets/import/file_source.h"
#include "services/assets/library/furniture_library.h"
#include "services/expander/edges/edge_store.h"
#include "services/relations/record/accepted.h"

namespace diorama::cli {
namespace {

namespace fs = std::filesystem;
using Check = BundleDraft::Check;

constexpr char kLicencesFolder[] = "licences";
constexpr char kCreditsHeading[] = R"(# Credits

Ship this file and `licences/` with the bundle. A scene's GLB credits the models that it uses.

- The facts, recipes and stories in `data/` are Diorama's, under the MIT licence.
- `wordnet/` is from WordNet 3.0, Copyright 2006 by Princeton University. All rights reserved. Its
  licence heads each index and data file.
)";
constexpr char kModelsHeading[] = R"(
## Models

| model | title | author | licence |
|---|---|---|---|
)";

std::string CreditRow(const std::string& id, const v1::Credit& credit) {
  std::string row = "|";
  for (const std::string& cell : {id, credit.title(), credit.author(), credit.licence()}) {
    absl::StrAppend(&row, " ",
                    absl::StrReplaceAll(assets::OneLine(cell), {{"|", "\\|"}, {"<", "\\<"}}), " |");
  }
  return row + "\n";
}

class Filler {
 public:
  Filler(const Environment& source, BundleDraft& draft)
      : source_(source),
        from_(source.folders),
        to_(FoldersOfBundle(draft.path())),
        draft_(draft),
        store_(source.store, [&draft](const std::string& key, std::optional<std::string>& value) {
          if (value) draft.index().values[key] = *value;
        }) {}

  absl::Status AddInstalled() {
    for (const char* folder : {"knowledge", "assets", "stories"}) {
      for (const fs::path& file : assets::FilesBelow(from_.data / folder)) {
        RETURN_IF_ERROR(CopyBelow(file, from_.data, to_.data, Check::kAtOpening));
      }
    }
    for (const char* name : kWordNetFiles) {
      RETURN_IF_ERROR(draft_.Copy(from_.wordnet / name, to_.wordnet / name, Check::kAtOpening));
    }
    absl::StrAppend(&credits_, "- `", to_.font.filename().string(), "` is ",
                    from_.font.filename().string(), ", under the licence that the file states.\n");
    return draft_.Copy(from_.font, to_.font, Check::kAtOpening);
  }

  absl::Status AddFurniture(const std::vector<std::string>& left_out) {
    const std::vector<fs::path> files = assets::FurnitureFiles(from_.furniture);
    std::vector<std::string> names = {kAllFurniture};
    std::ranges::transform(files, std::back_inserter(names), assets::FurnitureLibraryName);
    for (const std::string& name : left_out) {
      if (HasName(names, name)) continue;
      return Invalid("--leave-out: there is no library ", Quoted(name), SuggestOrList(name, names));
    }
    for (const fs::path& file : files) {
      if (HasName(left_out, kAllFurniture) || HasName(left_out, assets::FurnitureLibraryName(file)))
        continue;
      RETURN_IF_ERROR(CopyBelow(file, from_.furniture, to_.furniture, Check::kInUse));
      ASSIGN_OR_RETURN(const auto library, assets::OpenFurnitureLibrary(file, {}));
      for (const assets::Listing& model : library->listings()) {
        models_ += CreditRow(model.id, model.credit);
      }
    }
    return absl::OkStatus();
  }

  absl::Status AddKnowledge(const std::string& crowd_version) {
    ASSIGN_OR_RETURN(const KnowledgeManifest manifest, ReadKnowledgeManifest(store_));
    std::set<std::string> hashes = {manifest.imported_edges, manifest.looked_up_edges};
    hashes.erase("");
    if (!hashes.empty()) absl::StrAppend(&credits_, "- ", expander::kConceptNetCredit, "\n");
    for (const KnowledgeManifest::FactsFile& file : manifest.facts) {
      hashes.insert(file.blob);
      absl::StrAppend(&credits_, "- The facts of `", assets::OneLine(file.name),
                      "` were imported.\n");
    }
    for (const std::string& hash : hashes) {
      ASSIGN_OR_RETURN(const std::string bytes, GetKnowledgeBlob(*source_.blobs, hash));
      RETURN_IF_ERROR(AddBlob(hash, bytes));
    }
    if (!crowd_version.empty()) draft_.index().values[kCrowdVersionKey] = crowd_version;
    return relations::ReadVersion(store_, crowd_version).status();
  }

  // The files that models were added from are not needed.
  absl::Status AddOwnModels() {
    ASSIGN_OR_RETURN(const Edition edition, ReadEdition(store_, assets::kAddedModelsKey));
    ASSIGN_OR_RETURN(const v1::AddedModels added, assets::ReadAddedModels(edition, *source_.blobs));
    RETURN_IF_ERROR(CopyBlob(edition.text, "the list of added models"));
    for (const v1::StoredModel& model : added.models()) {
      RETURN_IF_ERROR(CopyBlob(model.hash(), "the model " + Quoted(model.id())));
      RETURN_IF_ERROR(CopyBlob(model.full().hash(), "the model " + Quoted(model.id())));
      models_ += CreditRow(model.id(), model.credit());
    }
    for (const fs::path& file : assets::FilesBelow(from_.Pictures())) {
      if (!assets::IsPictureName(file)) continue;
      RETURN_IF_ERROR(CopyBelow(file, from_.Pictures(), to_.pictures, Check::kAtOpening));
    }
    return absl::OkStatus();
  }

  absl::Status AddCredits() {
    // In a checkout, and in an installation.
    RETURN_IF_ERROR(AddLicence(
        "diorama.txt", {from_.data / "../LICENSE", from_.data / "../../doc/diorama/LICENSE"}));
    // Debian keeps a package's licence in share/doc.
    RETURN_IF_ERROR(AddLicence("wordnet.txt", {from_.wordnet / "../doc/wordnet-base/copyright"}));
    if (from_.font.filename().string().starts_with("DejaVu")) {
      RETURN_IF_ERROR(AddLicence(
          "font.txt", {from_.font.parent_path() / "../../../doc/fonts-dejavu-core/copyright"}));
    }
    if (std::error_code none; fs::exists(to_.furniture, none)) {
      RETURN_IF_ERROR(AddLicence("furniture.txt",
                                 {from_.furniture / "../../doc/sweethome3d-furniture/copyright"}));
    }
    return draft_.Add(to_.bundle / "CREDITS.md",
                      credits_ + (models_.empty() ? "" : kModelsHeading + models_), Check::kInUse);
  }

 private:
  absl::Status CopyBelow(const fs::path& file, const fs::path& from, const fs::path& to,
                         Check check) {
    return draft_.Copy(file, to / file.lexically_relative(from), check);
  }

  absl::Status AddBlob(const std::string& hash, const std::string& bytes) {
    blobs_.insert(hash);
    return draft_.Add(FolderBlobStore(to_.bundle / kBundleBlobsFolder).KeptPathOf(hash), bytes,
                      Check::kInUse);
  }

  absl::Status CopyBlob(const std::string& hash, const std::string& owner) {
    if (hash.empty() || blobs_.contains(hash)) return absl::OkStatus();
    const absl::StatusOr<std::string> bytes = source_.blobs->Get(hash);
    if (absl::IsNotFound(bytes.status())) {
      return absl::DataLossError(owner + " is lost; add it again, or remove it");
    }
    RETURN_IF_ERROR(bytes.status());
    return AddBlob(hash, *bytes);
  }

  // From the first of `places` that is there, if any is.
  absl::Status AddLicence(const char* name, const std::vector<fs::path>& places) {
    for (const fs::path& place : places) {
      if (std::error_code none; !fs::is_regular_file(place, none)) continue;
      return draft_.Copy(place, to_.bundle / kLicencesFolder / name, Check::kInUse);
    }
    return absl::OkStatus();
  }

  const Environment& source_;
  const Folders& from_;
  const Folders to_;
  BundleDraft& draft_;
  ForwardingStore store_;  // What is read from it goes into the index.
  std::set<std::string> blobs_;
  std::string credits_ = kCreditsHeading;
  std::string models_;
};

}  // namespace

absl::Status FillBundle(const Environment& source, const std::vector<std::string>& left_out,
                        BundleDraft& draft) {
  ASSIGN_OR_RETURN(const v1::Versions versions, embedded::EmbeddedServices(source).Versions());
  Filler filler(source, draft);
  RETURN_IF_ERROR(filler.AddFurniture(left_out));
  RETURN_IF_ERROR(filler.AddInstalled());
  RETURN_IF_ERROR(filler.AddKnowledge(pipeline::CrowdVersionOf(versions)));
  RETURN_IF_ERROR(filler.AddOwnModels());
  RETURN_IF_ERROR(filler.AddCredits());
  RETURN_IF_ERROR(draft.WriteIndex());

  ASSIGN_OR_RETURN(const Environment alone, LibraryEnvironment(draft.path(), "", source.threads));
  ASSIGN_OR_RETURN(const v1::Versions bundled, embedded::EmbeddedServices(alone).Versions());
  if (bundled.knowledge() == versions.knowledge() &&
      (bundled.library() == versions.library() || !left_out.empty())) {
    return absl::OkStatus();
  }
  return absl::AbortedError("the knowledge or the models changed as they were copied; try again");
}

}  // namespace diorama::cli
