#include "services/renderer/world/handler.h"

#include "common/status_macros.h"
#include "platform/files/files.h"
#include "services/renderer/field_checks.h"
#include "services/renderer/world/tiled_map.h"
#include "services/renderer/world/world_glb.h"
#include "services/renderer/world/world_picture.h"

namespace diorama::renderer {
namespace {

// In pixels.
constexpr glm::ivec2 kUsualSize(1920, 1080);
constexpr int kSmallestSide = 16;
constexpr int kLargestSide = 4096;
constexpr size_t kMaxFontBytes = size_t{64} << 20;

absl::StatusOr<glm::ivec2> PictureSize(const v1::RenderWorldRequest& request) {
  const glm::ivec2 size(request.width() == 0 ? kUsualSize.x : request.width(),
                        request.height() == 0 ? kUsualSize.y : request.height());
  RETURN_IF_ERROR(CheckRange("width", size.x, kSmallestSide, kLargestSide));
  RETURN_IF_ERROR(CheckRange("height", size.y, kSmallestSide, kLargestSide));
  return size;
}

}  // namespace

absl::StatusOr<v1::RenderWorldReply> WorldHandler::RenderWorld(
    const v1::RenderWorldRequest& request, std::stop_token stop) const {
  ASSIGN_OR_RETURN(const glm::ivec2 size, PictureSize(request));
  const absl::StatusOr<std::string> font = ReadFile(environment_.folders.font, kMaxFontBytes);
  if (!font.ok()) {
    return absl::FailedPreconditionError(
        absl::StrCat(font.status().message(), "; install fonts-dejavu-core, or set DIORAMA_FONT"));
  }
  ASSIGN_OR_RETURN(const Estate estate,
                   ReadEstate(request.world(), *font, *environment_.blobs, environment_.threads));
  if (stop.stop_requested()) return absl::CancelledError("rendering was cancelled");

  v1::RenderWorldReply reply;
  const auto keep = [&](const std::string& path, std::string_view bytes) -> absl::Status {
    v1::WorldFile& file = *reply.add_files();
    file.set_path(path);
    ASSIGN_OR_RETURN(*file.mutable_hash(), environment_.blobs->Put(bytes));
    return absl::OkStatus();
  };
  if (request.glb()) RETURN_IF_ERROR(keep("world.glb", WriteWorldGlb(estate)));
  if (request.building()) RETURN_IF_ERROR(keep("building.glb", WriteBuildingGlb(estate)));
  if (request.picture()) {
    ASSIGN_OR_RETURN(const Image picture,
                     DrawWorld(estate, size, {environment_.threads, std::move(stop)}));
    RETURN_IF_ERROR(keep("world.png", EncodePng(picture)));
  }
  if (request.tiled()) {
    for (const auto& [path, bytes] : WriteTiledMap(estate, environment_.threads)) {
      RETURN_IF_ERROR(keep(path, bytes));
    }
  }
  return reply;
}

}  // namespace diorama::renderer
