#include "services/assets/model_jobs.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/status_macros.h"
#include "common/words.h"
#include "services/assets/font.h"
#include "services/assets/placeholder.h"

namespace diorama::assets {
namespace {

constexpr char kPlaceholderPrefix[] = "placeholder/";
constexpr char kTurned[] = "turned";

// Returns the size as it was set.
glm::vec3 SetSize(glm::vec3 size, v1::Model& model) {
  const auto rounded = [](float metres) { return std::max(std::round(metres * 1e3), 1.0) / 1e3; };
  v1::Size& set = *model.mutable_size();
  set.set_width(rounded(size.x));
  set.set_height(rounded(size.y));
  set.set_depth(rounded(size.z));
  return {set.width(), set.height(), set.depth()};
}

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
    return !match.listing->parametric;
  }
  return absl::SimpleAtoi(suffix, &rendition.variant) && rendition.variant >= 0 &&
         rendition.variant < match.listing->variants;
}

}  // namespace

ModelJob ModelJobs::ForMatch(const Match& match) const {
  const Listing& listing = *match.listing;
  const Collection::Entry entry = *collection_.Find(listing.id);
  ModelJob job{.fingerprint = entry.library->Fingerprint(entry.index)};
  job.model.set_name(listing.names.empty() ? listing.credit.title : listing.names.front());
  job.model.set_source(SourceOf(match));
  job.model.set_parametric(listing.parametric);
  v1::Credit& credit = *job.model.mutable_credit();
  credit.set_title(listing.credit.title);
  credit.set_author(listing.credit.author);
  credit.set_licence(listing.credit.licence);
  credit.set_library(listing.credit.library);
  Rendition rendition = match.rendition;
  rendition.size = SetSize(rendition.size, job.model);
  job.build = [entry, rendition]() -> absl::StatusOr<Mesh> {
    absl::StatusOr<Mesh> mesh = entry.library->Build(entry.index, rendition);
    if (mesh.ok()) return mesh;
    return absl::Status(mesh.status().code(), absl::StrCat("the model ", entry.listing().id, ": ",
                                                           mesh.status().message()));
  };
  return job;
}

ModelJob ModelJobs::ForPlaceholder(const std::string& name, glm::vec3 size) const {
  ModelJob job{.fingerprint = font_.filename().string()};
  job.model.set_name(name);
  job.model.set_source(kPlaceholderPrefix + name);
  job.model.set_placeholder(true);
  job.model.set_parametric(true);
  job.build = [&path = font_, name, size = SetSize(size, job.model)]() -> absl::StatusOr<Mesh> {
    ASSIGN_OR_RETURN(const std::string font, ReadFont(path));
    return MakePlaceholder(name, size, font);
  };
  return job;
}

absl::StatusOr<ModelJob> ModelJobs::ForSource(const std::string& source,
                                              const std::optional<glm::vec3>& size) const {
  if (absl::string_view name = source; absl::ConsumePrefix(&name, kPlaceholderPrefix)) {
    return ForPlaceholder(std::string(name), size.value_or(kPlaceholderSize));
  }
  const size_t mark = source.find('#');
  if (const Collection::Entry* entry = collection_.Find(source.substr(0, mark))) {
    Match match{&entry->listing(), {.size = size.value_or(entry->listing().size)}};
    if (mark == std::string::npos || ReadSuffix(source.substr(mark + 1), match)) {
      if (match.rendition.turned && !size)
        std::swap(match.rendition.size.x, match.rendition.size.z);
      return ForMatch(match);
    }
  }
  return absl::NotFoundError(absl::StrCat("no library has the model ", Quoted(source)));
}

}  // namespace diorama::assets
