#include "services/assets/online/openverse.h"

#include "absl/strings/str_cat.h"
#include "common/mesh/image.h"
#include "common/status.h"
#include "nlohmann/json.hpp"
#include "platform/web/url.h"

namespace diorama::assets {
namespace {

constexpr size_t kMaxThumbnailBytes = size_t{4} << 20;

absl::StatusOr<std::string> Thumbnail(WebSource& source, const std::string& url) {
  if (auto cached = source.cache().Read(url)) return std::move(cached->bytes);
  ASSIGN_OR_RETURN(std::string file, source.Download(url, kMaxThumbnailBytes));
  if (!DecodeImage(file).ok()) return absl::UnavailableError("a thumbnail is no PNG or JPEG");
  source.cache().Write(url, file);
  return file;
}

}  // namespace

absl::StatusOr<std::optional<Picture>> FindOnOpenverse(WebSource& source, const std::string& name) {
  ASSIGN_OR_RETURN(const nlohmann::json found,
                   source.GetJson("/v1/images/?license=cc0&extension=jpg,png&page_size=5&q=" +
                                  EscapeUrlPart(name)));
  absl::Status failure;
  // One that was taken before comes first, so that a scene keeps its picture.
  for (const bool may_download : {false, true}) {
    for (const nlohmann::json& image : ValueAt(found, "results")) {
      const std::string id = TextAt(image, "id");
      if (!IsPlainId(id) || TextAt(image, "license") != "cc0") continue;
      const std::string url = absl::StrCat(source.url(), "/v1/images/", id, "/thumb/");
      if (!may_download && !source.cache().Read(url)) continue;
      // Openverse answers 424 where a picture's own host fails it. The next may do.
      absl::StatusOr<std::string> file = Thumbnail(source, url);
      failure.Update(file.status());
      if (!file.ok()) continue;
      const std::string title = TextAt(image, "title");
      return Picture{*std::move(file),
                     MakeCredit(title.empty() ? name : title, TextAt(image, "creator"),
                                kPublicDomain, "Openverse")};
    }
  }
  RETURN_IF_ERROR(failure);
  return std::nullopt;
}

}  // namespace diorama::assets
