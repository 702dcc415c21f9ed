#include "services/assets/online/poly_haven.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "nlohmann/json.hpp"
#include "services/assets/added/conversion.h"
#include "services/assets/library/library.h"

namespace diorama::assets {
namespace {

constexpr char kModelFile[] = "model.gltf";
// The smallest that it offers, and more than a scene uses.
constexpr char kResolution[] = "1k";
constexpr size_t kMaxModelBytes = size_t{32} << 20;
constexpr size_t kMaxFilesAModel = 64;
constexpr size_t kMaxAuthors = 3;

// "https://dl.polyhaven.org" of "https://dl.polyhaven.org/file/a.gltf".
std::string OriginOf(const std::string& url) {
  return url.substr(0, url.find_first_of("/?#\\", url.find("//") + 2));
}

// An answer may only send us to the API's own server or to Poly Haven's file server.
bool IsTrusted(const std::string& url, const std::string& api) {
  const std::string origin = OriginOf(url);
  return origin == OriginOf(api) || origin == "https://dl.polyhaven.org";
}

std::string AuthorsOf(const nlohmann::json& asset) {
  std::vector<std::string> names;
  for (const auto& author : ValueAt(asset, "authors").items()) {
    if (names.size() < kMaxAuthors) names.push_back(author.key());
  }
  return absl::StrJoin(names, ", ");
}

// Its maps of light and bumps would not be kept.
bool IsUnused(const std::string& path) {
  return absl::StrContains(path, "_nor_") || absl::StrContains(path, "_arm_") ||
         absl::StrContains(path, "_rough_");
}

}  // namespace

PolyHaven::PolyHaven(const OnlineSettings& settings, const Environment& environment)
    : source_(settings.poly_haven_url, settings.time_limit, environment.folders.home),
      blobs_(environment.blobs) {}

absl::Status PolyHaven::LoadCatalog() {
  if (matcher_) return absl::OkStatus();
  ASSIGN_OR_RETURN(const nlohmann::json catalog, source_.GetJson("/assets?type=models"));
  std::vector<const Listing*> all;
  for (const auto& asset : catalog.items()) {
    const std::string title = TextAt(asset.value(), "name");
    const std::string name = NameFromPath(title + ".gltf");
    if (!IsPlainId(asset.key()) || name.empty()) continue;
    const std::string id = absl::StrCat(kPolyHaven, "/", asset.key());
    editions_[id] = TextAt(asset.value(), "files_hash");
    listings_[id] = {
        .id = id,
        .names = {name},
        .credit = MakeCredit(title, AuthorsOf(asset.value()), kPublicDomain, "Poly Haven")};
    all.push_back(&listings_[id]);
  }
  matcher_.emplace(all, std::vector<std::string>());
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> PolyHaven::Search(const Wanted& wanted, size_t limit) {
  RETURN_IF_ERROR(LoadCatalog());
  std::vector<std::string> ids;
  for (const Match& match : matcher_->Search(wanted)) {
    if (ids.size() < limit) ids.push_back(match.listing->id);
  }
  return ids;
}

absl::StatusOr<std::map<std::string, std::string>> PolyHaven::DownloadFiles(
    const std::string& slug) {
  ASSIGN_OR_RETURN(const nlohmann::json tree, source_.GetJson("/files/" + slug));
  const nlohmann::json& model = ValueAt(ValueAt(ValueAt(tree, "gltf"), kResolution), "gltf");
  std::map<std::string, const nlohmann::json*> wanted = {{kModelFile, &model}};
  for (const auto& file : ValueAt(model, "include").items()) {
    if (!IsUnused(file.key())) wanted.try_emplace(file.key(), &file.value());
  }
  double stated_bytes = 0;
  for (const auto& [path, file] : wanted) {
    if (!IsTrusted(TextAt(*file, "url"), source_.url())) {
      return absl::UnavailableError(absl::StrCat(slug, " has no glTF on Poly Haven's own servers"));
    }
    if (const nlohmann::json& size = ValueAt(*file, "size"); size.is_number()) {
      stated_bytes += size.get<double>();
    }
  }
  if (wanted.size() > kMaxFilesAModel || stated_bytes > kMaxModelBytes) {
    return absl::UnavailableError(absl::StrCat(slug, " is over the limit of ", kMaxModelBytes >> 20,
                                               " MB in ", kMaxFilesAModel, " files"));
  }
  std::map<std::string, std::string> files;
  size_t allowance = kMaxModelBytes;
  for (const auto& [path, file] : wanted) {
    ASSIGN_OR_RETURN(files[path], source_.Download(TextAt(*file, "url"), allowance));
    allowance -= files[path].size();
  }
  return files;
}

absl::StatusOr<v1::StoredModel> PolyHaven::Fetch(const std::string& id) {
  RETURN_IF_ERROR(LoadCatalog());
  if (!listings_.contains(id)) return absl::NotFoundError("it has no such model");
  const std::string key =
      absl::StrCat(kConverterVersion, " ", kImporterVersion, source_.url(), id, editions_[id]);
  v1::StoredModel model;
  if (const auto cached = source_.cache().Read(key);
      cached && model.ParseFromString(cached->bytes) && blobs_->Get(model.hash()).ok()) {
    return model;
  }
  const std::string slug = id.substr(id.find('/') + 1);
  ASSIGN_OR_RETURN(const auto files, DownloadFiles(slug));
  const auto read = [&](const std::string& path) -> absl::StatusOr<std::string> {
    if (!files.contains(path)) return absl::NotFoundError(path);
    return files.at(path);
  };
  // Its models are at real size, and hold nothing but the thing.
  const absl::StatusOr<ConvertedModel> converted = ConvertModel(
      {{read}, kModelFile, {.metres_per_unit = 1, .keeps_helpers = true}}, std::nullopt);
  if (!converted.ok()) return absl::UnavailableError(absl::StrCat(slug, " cannot be read"));
  model.Clear();
  model.set_id(id);
  model.add_names(listings_[id].names.front());
  *model.mutable_size() = ToMessage(converted->size);
  *model.mutable_credit() = listings_[id].credit;
  ASSIGN_OR_RETURN(*model.mutable_hash(), blobs_->Put(converted->glb));
  source_.cache().Write(key, model.SerializeAsString());
  return model;
}

}  // namespace diorama::assets
