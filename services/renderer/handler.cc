#include "services/renderer/handler.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "common/bounds.h"
#include "common/camera_words.h"
#include "common/status.h"
#include "platform/files/files.h"
#include "services/renderer/land/land_picture.h"
#include "services/renderer/land/own_land.h"
#include "services/renderer/map/tiled_map.h"
#include "services/renderer/picture/pictures.h"
#include "services/renderer/shell/kit.h"
#include "services/renderer/site_glb.h"
#include "services/renderer/texture_folder.h"

namespace diorama::renderer {
namespace {

constexpr int kSceneFormat = 1;
// In pixels.
constexpr int kRoomWidth = 1280;
constexpr int kSiteWidth = 1920;
constexpr int kSmallestSide = 16;
constexpr int kLargestSide = 4096;
constexpr int kMostPixels = 3840 * 2160;
constexpr int kUsualTile = 200;
constexpr int kSmallestTile = 64;
constexpr int kLargestTile = 1024;
constexpr int kMostSheetPixels = 50'000'000;
constexpr int kTileGap = 2;
constexpr size_t kMaxFontBytes = size_t{64} << 20;

// A side that is not given follows from the other, at 16 to 9.
absl::StatusOr<glm::ivec2> PictureSize(const v1::RenderRequest& request, int usual_width) {
  int64_t width = request.width();
  int64_t height = request.height();
  if (width == 0) width = height == 0 ? usual_width : height * 16 / 9;
  if (height == 0) height = width * 9 / 16;
  if (std::min(width, height) < kSmallestSide || std::max(width, height) > kLargestSide ||
      width * height > kMostPixels) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "cannot draw %dx%d pixels; width and height are %d to %d, and at most 3840x2160 in all",
        width, height, kSmallestSide, kLargestSide));
  }
  return glm::ivec2(width, height);
}

absl::StatusOr<std::string> ReadFont(const Environment& environment) {
  absl::StatusOr<std::string> font = ReadFile(environment.folders.font, kMaxFontBytes);
  if (font.ok()) return font;
  return absl::FailedPreconditionError(
      absl::StrCat(font.status().message(), "; install fonts-dejavu-core, or set DIORAMA_FONT"));
}

absl::Status CheckNotStopped(const std::stop_token& stop) {
  return stop.stop_requested() ? absl::CancelledError("rendering was cancelled") : absl::OkStatus();
}

absl::StatusOr<Image> Draw(const Site& site, const CameraChoice& camera, glm::ivec2 size,
                           const Workers& workers) {
  if (site.land != nullptr && camera.kind != CameraChoice::Kind::kOwn) {
    return DrawLand(site, {}, camera.kind == CameraChoice::Kind::kEye, size, workers);
  }
  if (camera.kind == CameraChoice::Kind::kEye) return DrawWhole(site, {}, size, workers);
  if (camera.kind == CameraChoice::Kind::kOverview) {
    return site.is_room() ? DrawRoom(site, {}, size, workers) : DrawSite(site, size, workers);
  }
  const auto& [kind, at, to] = camera;
  const Sight sight{{at[0], at[1], at[2]}, {to[0], to[1], to[2]}};
  if (site.land != nullptr && SpaceAround(site, sight.eye) == nullptr) {
    return DrawLand(site, sight, false, size, workers);
  }
  // A lone room has no outside to show.
  const bool cuts = site.is_room() && SpaceAround(site, sight.eye) == nullptr;
  return (cuts ? DrawRoom : DrawWhole)(site, sight, size, workers);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment) {
  return std::make_unique<Handler>(environment);
}

Handler::Handler(Environment environment) : environment_(std::move(environment)) {
  if (environment_.folders.home.empty()) return;
  textures_ = OpenTextureFolder(environment_.folders.home / "cache/textures-1");
  UseTextureShelf(textures_);
}

absl::StatusOr<v1::RenderReply> Handler::Render(const v1::RenderRequest& request,
                                                const std::stop_token& stop) const {
  const v1::Scene& scene = request.scene();
  if (scene.format() != 0 && scene.format() != kSceneFormat) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "format is %d, and this Diorama reads %d; use a newer one", scene.format(), kSceneFormat));
  }
  ASSIGN_OR_RETURN(Site site, ReadSite(scene));
  RETURN_IF_ERROR(SetTimeAndWear(request.time(), site));
  ASSIGN_OR_RETURN(
      const CameraChoice camera,
      ReadCamera(request.camera().empty() ? scene.place().direction().camera() : request.camera()));
  ASSIGN_OR_RETURN(
      const glm::ivec2 size,
      PictureSize(request, site.is_room() || site.land != nullptr ? kRoomWidth : kSiteWidth));
  if (request.tiled() && site.is_room()) {
    return Invalid(
        "a Tiled map (tmj) needs a building, a site or a story, and this is one room; set the "
        "extent to building, or leave the map out");
  }
  v1::RenderReply reply;
  if (!request.glb() && !request.picture() && !request.tiled() && !request.building()) return reply;

  BlobStore& blobs = *environment_.blobs;
  const auto has_sign = [](const v1::Opening& door) { return !door.to().empty(); };
  if (!site.is_room() || std::ranges::any_of(scene.room().doors(), has_sign)) {
    ASSIGN_OR_RETURN(site.font, ReadFont(environment_));
  }
  RETURN_IF_ERROR(LoadThings(blobs, site));
  RETURN_IF_ERROR(LoadKit(blobs, site));
  RETURN_IF_ERROR(CheckNotStopped(stop));
  MakePalettes(environment_.threads, site);
  RETURN_IF_ERROR(CheckNotStopped(stop));
  BuildLands(environment_.threads, site);
  RETURN_IF_ERROR(CheckNotStopped(stop));
  // With no time set, a game still wants a light for each lamp.
  const bool exports_all_lamps = request.engine().lights() && !site.spaces.empty() &&
                                 site.spaces[0].palette->look.time == Time::kAny;
  if (!exports_all_lamps) PutOutLamps(site);
  // Nothing is stored until all is made, so that a call that fails leaves nothing behind.
  std::string glb;
  if (request.glb()) {
    std::vector<std::string> notes;
    ASSIGN_OR_RETURN(FullModels full, FullModels::Load(site, blobs, notes));
    reply.mutable_notes()->Add(notes.begin(), notes.end());
    ASSIGN_OR_RETURN(glb, WriteSiteGlb(site, request.engine(), std::move(full)));
    RETURN_IF_ERROR(CheckNotStopped(stop));
  }
  std::string png;
  if (request.picture()) {
    if (exports_all_lamps) PutOutLamps(site);
    ASSIGN_OR_RETURN(const Image picture, Draw(site, camera, size, {environment_.threads, stop}));
    png = EncodePng(picture);
  }
  std::map<std::string, std::string> others;
  if (request.tiled()) others = WriteTiledMap(site, environment_.threads);
  RETURN_IF_ERROR(CheckNotStopped(stop));
  if (request.building()) others["building.glb"] = WriteBuildingGlb(site);

  if (request.glb()) {
    ASSIGN_OR_RETURN(*reply.mutable_glb(), blobs.Put(glb));
  }
  if (request.picture()) {
    ASSIGN_OR_RETURN(*reply.mutable_picture(), blobs.Put(png));
  }
  for (const auto& [path, bytes] : others) {
    v1::WorldFile& file = *reply.add_others();
    file.set_path(path);
    ASSIGN_OR_RETURN(*file.mutable_hash(), blobs.Put(bytes));
  }
  return reply;
}

absl::StatusOr<v1::RenderModelsReply> Handler::RenderModels(
    const v1::RenderModelsRequest& request) const {
  const int tile = request.tile() == 0 ? kUsualTile : request.tile();
  RETURN_IF_ERROR(CheckRange("tile", tile, kSmallestTile, kLargestTile, "pixels"));
  const int count = request.models_size();
  const int most = kMostSheetPixels / (tile * tile);
  if (count < 1 || count > most) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "a sheet of %d-pixel tiles holds 1 to %d models, not %d", tile, most, count));
  }
  ASSIGN_OR_RETURN(const std::string font, ReadFont(environment_));

  const int columns = std::min(count, static_cast<int>(std::ceil(std::sqrt(1.3 * count))));
  const int rows = (count + columns - 1) / columns;
  const int pitch = tile + kTileGap;
  Image sheet = FilledImage(columns * pitch - kTileGap, rows * pitch - kTileGap, glm::vec3(1));
  const auto draw = [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(const Mesh mesh, LoadModel(request.models(i), *environment_.blobs));
    ASSIGN_OR_RETURN(const Image drawn,
                     request.cut_out() ? DrawCutOut(mesh, tile)
                                       : DrawModel(mesh, request.models(i).name(), tile, font));
    Paste(sheet, drawn, i % columns * pitch, i / columns * pitch);
    return absl::OkStatus();
  };
  std::vector<absl::Status> results(count);
  ParallelFor(count, environment_.threads, [&](int i, int) { results[i] = draw(i); });
  for (const absl::Status& result : results) RETURN_IF_ERROR(result);

  v1::RenderModelsReply reply;
  ASSIGN_OR_RETURN(*reply.mutable_picture(), environment_.blobs->Put(EncodePng(sheet)));
  return reply;
}

}  // namespace diorama::renderer
