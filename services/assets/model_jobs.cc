#include "services/assets/model_jobs.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "platform/blobs/content_hash.h"
#include "services/assets/font.h"
#include "services/assets/messages.h"
#include "services/assets/placeholder.h"

namespace diorama::assets {
namespace {

constexpr char kTurned[] = "turned";
constexpr glm::vec3 kUnknownSize(0.5F);

std::string SourceOf(const Match& match) {
  const std::string& id = match.listing->id;
  if (match.rendition.turned) return absl::StrCat(id, "#", kTurned);
  return match.rendition.variant > 0 ? absl::StrCat(id, "#", match.rendition.variant) : id;
}

// Reads what follows the "#" of a source.
bool ReadSuffix(const std::string& suffix, Match& match) {
  Rendition& rendition = match.rendition;
  if (suffix == kTurned) {
    rendition.turned = true;
    std::swap(rendition.size.x, rendition.size.z);
    return !match.listing->parametric;
  }
  return absl::SimpleAtoi(suffix, &rendition.variant) && rendition.variant >= 0 &&
         rendition.variant < match.listing->variants;
}

}  // namespace

ModelJob JobForMatch(const Collection& collection, const Match& match) {
  const Listing& listing = *match.listing;
  const Collection::Entry entry = *collection.Find(listing.id);
  ModelJob job{.fingerprint = entry.library->Fingerprint(entry.index)};
  job.model.set_name(listing.names.empty() ? listing.credit.title : listing.names.front());
  job.model.set_source(SourceOf(match));
  job.model.set_parametric(listing.parametric);
  job.model.set_prefab(listing.prefab);
  *job.model.mutable_credit() = ToMessage(listing.credit);
  *job.model.mutable_size() = ToMessage(match.rendition.size);
  Rendition rendition = match.rendition;
  rendition.size = FromMessage(job.model.size());
  job.build = [entry, rendition]() -> absl::StatusOr<Mesh> {
    absl::StatusOr<Mesh> mesh = entry.library->Build(entry.index, rendition);
    if (mesh.ok()) return mesh;
    return absl::Status(mesh.status().code(), absl::StrCat("the model ", entry.listing().id, ": ",
                                                           mesh.status().message()));
  };
  return job;
}

absl::StatusOr<ModelJob> JobForSource(const Collection& collection, const std::string& source,
                                      const std::optional<glm::vec3>& size) {
  const size_t mark = source.find('#');
  if (const Collection::Entry* entry = collection.Find(source.substr(0, mark))) {
    Match match{&entry->listing(), {.size = entry->listing().size}};
    if (mark == std::string::npos || ReadSuffix(source.substr(mark + 1), match)) {
      if (size) match.rendition.size = *size;
      return JobForMatch(collection, match);
    }
  }
  return absl::NotFoundError(absl::StrCat("no library has the model ", Quoted(source)));
}

ModelJob JobForPlaceholder(const std::string& name, const std::optional<glm::vec3>& size,
                           std::optional<Picture> picture, const std::filesystem::path& font) {
  const bool is_from_openverse = picture && !picture->credit.library.empty();
  ModelJob job{.fingerprint =
                   font.filename().string() + (picture ? ContentHash(picture->file) : "")};
  job.model.set_name(name);
  job.model.set_source(absl::StrCat(is_from_openverse ? kOpenverse : kPlaceholders, "/", name));
  job.model.set_placeholder(true);
  job.model.set_parametric(true);
  if (is_from_openverse) *job.model.mutable_credit() = ToMessage(picture->credit);
  *job.model.mutable_size() = ToMessage(size.value_or(kUnknownSize));
  job.build = [font, name, picture = std::move(picture),
               box = FromMessage(job.model.size())]() -> absl::StatusOr<Mesh> {
    ASSIGN_OR_RETURN(const std::string letters, ReadFont(font));
    if (!picture) return MakePlaceholder(name, box, letters);
    ASSIGN_OR_RETURN(const Image image, DecodeImage(picture->file));
    return MakePlaceholder(name, box, letters, &image);
  };
  return job;
}

}  // namespace diorama::assets
