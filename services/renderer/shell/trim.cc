// The trim of a building that nobody enters. Its walls' material and its draw choose it, so that
// neighbours differ. Under a person's height, none of it stands out more than 0.2 m.
#include <algorithm>
#include <cmath>

#include "common/mesh/colour.h"
#include "services/renderer/shell/wall_pens.h"

namespace diorama::renderer {
namespace {

using namespace coats;  // NOLINT(google-build-using-namespace)

// It has no back.
void Block(const Pen& pen, Coat coat, glm::vec2 low, glm::vec2 high, float depth) {
  pen.Panel(coat, low, high, depth);
  pen.Face(coat, {{low, 0}, {low, depth}, {low.x, high.y, depth}, {low.x, high.y, 0}});
  pen.Face(coat, {{high, 0}, {high, depth}, {high.x, low.y, depth}, {high.x, low.y, 0}});
  pen.Face(coat, {{low, 0}, {high.x, low.y, 0}, {high.x, low.y, depth}, {low, depth}});
}

void Ledge(Plot& plot, const Texture& stone, const Mass& mass, float out, glm::vec2 heights) {
  plot.blocks().AddPrism({&stone, &stone, &stone},
                         mass.outer.Grown(out) - mass.outer.Grown(-kCasing), heights.x, heights.y);
}

// A ledge on brackets under the top of the highest walls. All but a castle's are at the front.
void Cornice(Plot& plot, const Texture& stone, bool is_fortified) {
  const Mass& top = plot.highest();
  const bool is_flat =
      plot.RoofOver(plot.roof(), Raised(0.8F * plot.roof_half() * glm::vec2(0, 1), 0)) < 0.2F;
  const float y = top.top + (is_flat ? 0.2F : -0.2F);
  const float out = is_flat ? 0.36F : 0.16F;
  Ledge(plot, stone, top, out, {y, y + (is_flat ? 0.24F : 0.1F)});
  for (const WallFace& wall : top.walls) {
    const Pen pen = plot.OnWall(top, wall, 0);
    if (!is_fortified && glm::dot(pen.out, plot.door().out) < 0.9F) continue;
    for (int i = 0, count = Divisions(wall.length, 0.85F); i < count; ++i) {
      Block(plot.OnWall(top, wall, wall.length * (static_cast<float>(i) + 0.5F) / count), &stone,
            {-0.11F, y - (is_flat ? 0.4F : 0.16F)}, {0.11F, y}, 0.8F * out);
    }
  }
}

// Long and short stones up the ends of the front.
void Quoins(Plot& plot, Coat stone) {
  ForFronts(plot, [&](const Pen& pen, float half, const Mass& mass) {
    const int courses = 2 * Divisions(mass.top - pen.origin.y, 0.8F);
    const float height = (mass.top - pen.origin.y) / static_cast<float>(courses);
    for (int i = 0; i < courses && half > 2; ++i) {
      const float y = height * static_cast<float>(i);
      const float length = i % 2 == 0 ? 0.5F : 0.3F;
      pen.Panel(stone, {-half, y}, {length - half, y + height - 0.03F}, 0.03F);
      pen.Panel(stone, {half - length, y}, {half, y + height - 0.03F}, 0.03F);
    }
  });
}

// A hood on each window of the front, and a keystone in it.
void WindowHoods(Plot& plot, Coat stone) {
  ForWindows(plot, [&](const Pen& pen, const Hole& hole, int) {
    if (hole.kind != OpeningPlan::Kind::kPlain || glm::dot(pen.out, plot.door().out) < 0.9F) return;
    const float half = hole.width() / 2 + 0.16F;
    pen.Box(stone, {0, hole.top + 0.17F, 0.08F}, {2 * half, 0.08F, 0.16F});
    pen.Face(stone, {{-0.09F, hole.top, 0.05F},
                     {0.09F, hole.top, 0.05F},
                     {0.15F, hole.top + 0.38F, 0.05F},
                     {-0.15F, hole.top + 0.38F, 0.05F}});
  });
}

// Three-sided, in place of the first window of each upper floor's front.
void Oriels(Plot& plot) {
  constexpr float kDepth = 0.6F;
  const Coat wood = plot.Draw(2, 3) == 0 ? plot.paint() : kWhite;
  int last = 0;
  ForWindows(plot, [&](const Pen& pen, const Hole& hole, int storey) {
    if (storey <= last || glm::dot(pen.out, plot.door().out) < 0.9F || hole.bottom < 0.6F) return;
    last = storey;
    const float half = hole.width() / 2;
    const Ring plan = {
        {-half - 0.35F, 0}, {0.1F - half, kDepth}, {half - 0.1F, kDepth}, {half + 0.35F, 0}};
    const float low = hole.bottom - 0.5F;
    const float high = hole.top + 0.25F;
    for (size_t i = 1; i < plan.size(); ++i) {
      const glm::vec3 a = Raised(plan[i - 1], 0);
      const glm::vec3 b = Raised(plan[i], 0);
      const glm::vec3 along = pen.InSite(b) - pen.InSite(a);
      const Pen side{&plot, pen.InSite((a + b) / 2.0F), Left(glm::normalize(Level(along)))};
      const float reach = glm::length(along) / 2;
      side.Panel(wood, {-reach, low}, {reach, high}, 0);
      side.Paste(RoomWindow(plot.Draw(8, storey), plot.is_dark()), {0.08F - reach, hole.bottom},
                 {reach - 0.08F, hole.top}, 0.01F);
      side.Panel(wood, {-reach, hole.top - 0.45F}, {reach, hole.top - 0.4F}, 0.02F);
      const glm::vec3 up(0, 1, 0);
      pen.Face(0x4a505a, {a + high * up, b + high * up, {0, high + 0.35F, 0}});
      pen.Face(wood, {b + low * up, a + low * up, {0, low - 0.25F, 0}});
    }
  });
}

// In the middle of each gable that is high enough.
void AtticWindows(Plot& plot) {
  const Mass& top = plot.highest();
  for (const WallFace& wall : top.walls) {
    const Pen pen = plot.OnWall(top, wall, wall.length / 2).Moved({0, top.top, 0});
    const float height = plot.RoofOver(pen, {0, 0, -0.05F});
    if (height < 1.9F || height > 4.8F || plot.RoofOver(pen, {-1, 0, -0.05F}) > height - 0.3F)
      continue;
    const float sill = 0.2F * height;
    const Coat frame = &plot.exterior().dressing;
    pen.Panel(frame, {-0.48F, sill - 0.08F}, {0.48F, sill + 0.98F}, 0.04F);
    pen.Paste(RoomWindow(0, false), {-0.4F, sill}, {0.4F, sill + 0.9F}, 0.05F);
    pen.Panel(frame, {-0.025F, sill}, {0.025F, sill + 0.9F}, 0.06F);
    pen.Box(frame, {0, sill - 0.14F, 0.06F}, {1.1F, 0.07F, 0.14F});
  }
}

// Those of the two walls cross by turns at each corner.
void LogEnds(Plot& plot) {
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    if (wall.turns[0] < 1) return;
    const Pen pen = plot.OnWall(mass, wall, 0.1F - mass.skin);
    const glm::vec3 beyond = pen.FromSite(pen.origin - Raised(wall.along, 0));
    const float floor = std::max(mass.bottom, mass.storey->elevation + 0.3F);
    for (int i = 0, count = static_cast<int>((mass.top - floor) / 0.3F); i < count; ++i) {
      pen.Spindle(0xa87c4c, {0, floor + 0.3F * static_cast<float>(i) + 0.12F, -0.1F},
                  i % 2 == 0 ? glm::vec3(0, 0, 1) : beyond, {{0.15F, 0}, {0.15F, 0.3F}, {0, 0.3F}},
                  6);
    }
  });
}

void DoorLamps(Plot& plot) {
  const Texture* glass = plot.Glazing(0xf6e4b0, true);
  for (const float side : {-1.0F, 1.0F}) {
    const Pen pen = plot.door().Moved({side * (plot.door_size().x + 0.24F), 1.85F, 0.1F});
    pen.Round(glass, {}, {{0.06F, 0}, {0.11F, 0.26F}}, 4);
    pen.Round(kBlack, {0, 0.26F, 0}, {{0.14F, 0}, {0, 0.13F}}, 4);
  }
}

// A washed foot, and a pointed merlon at every pace of the parapet.
void MudTrim(Plot& plot) {
  constexpr std::array kWashes = {0xa86848, 0xeee4d0, 0x5f8cb4, 0xb88458};
  const int wash = kWashes[plot.Draw(kWashes.size(), 4)];
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    if (mass.storey->number == 0 && !plot.Has({"mud towers"}))
      PaintBand(plot, wash, mass, wall,
                {mass.storey->elevation + 0.3F, mass.storey->elevation + 1.1F});
    if (&mass != &plot.highest()) return;
    const int count = plot.Draw(2, 5) == 0 ? 1 : Divisions(wall.length, 1.3F);
    for (int i = 0; i < count; ++i) {
      plot.OnWall(mass, wall, wall.length * static_cast<float>(i) / count)
          .Round(&plot.exterior().facade, {0, mass.top + 0.6F, -0.15F},
                 {{0.24F, 0}, {0.22F, 0.22F}, {0, 0.5F}}, 4);
    }
  });
}

void MasonryTrim(Plot& plot) {
  const Texture& stone = plot.exterior().dressing;
  if (plot.site().scene.building().roof() == v1::Building::BATTLEMENTS)
    return Cornice(plot, plot.exterior().facade, true);
  const int storeys = plot.highest().storey->number + 1;
  if (storeys > 2 && !plot.Has({"fascia", "arcade", "white trim"})) {
    const Texture* base = plot.Keep(*MakeTexture("masonry", Srgb(0xb9b0a0)));
    ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
      if (mass.storey->number == 0) PaintBand(plot, base, mass, wall, {mass.bottom, mass.top});
    });
  }
  if (plot.Has({"pilasters", "cowl"}) || plot.exterior().roofing_finish.material == "thatch")
    return;
  Cornice(plot, stone, false);
  if (plot.Draw(2, 6) == 0 && !plot.Has({"white trim"})) Quoins(plot, &stone);
  if (plot.Draw(3, 7) != 0) WindowHoods(plot, &stone);
  if (plot.Draw(5, 8) < 2 && !plot.Has({"balconies", "long balcony", "fire escape", "shutters",
                                        "portico", "buttresses", "name board", "atrium", "ivy"}))
    Oriels(plot);
}

}  // namespace

void AddTrim(Plot& plot) {
  const Exterior& exterior = plot.exterior();
  if (!exterior.is_grounded || exterior.is_modern || plot.Has({"patches", "curtain wall"})) return;
  if (plot.Has({"roof beams"})) return MudTrim(plot);
  if (!exterior.is_wooden) MasonryTrim(plot);
  if (exterior.facade_finish.material == "logs") LogEnds(plot);
  if (!plot.Has({"gambrel", "rose window", "shaped gable", "tiered eaves"})) AtticWindows(plot);
  if (!plot.Has({"grand door", "great arch", "barn doors", "garage doors", "fascia", "portico"}))
    DoorLamps(plot);
}

}  // namespace diorama::renderer
