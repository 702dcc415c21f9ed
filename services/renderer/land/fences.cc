// Each Fence.Kind. The numbers in one are its drawing, in metres.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/way_parts.h"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

using v1::Fence;

// Metres.
constexpr float kFooting = 0.3F;  // In the ground.
constexpr float kBay = 2.2F;      // Between posts.
constexpr float kLongestLeaf = 1.6F;
constexpr float kHeadroom = 2.6F;  // Under the springing of a gate's arch.

struct Style {
  const char* name;
  const char* material;
  unsigned colour;
  float height;
  float thickness;
};

// In the order of Fence.Kind.
constexpr auto kStyles = std::to_array<Style>({{"fence", "wood", 0x85694a, 1.15F, 0.12F},
                                               {"fence", "paint", 0xeeece4, 1.0F, 0.1F},
                                               {"fence", "wood", 0x94734f, 1.8F, 0.1F},
                                               {"railings", "paint", 0x26282b, 1.6F, 0.1F},
                                               {"fence", "paint", 0x8d949b, 2.2F, 0.08F},
                                               {"palisade", "wood", 0x73573a, 2.8F, 0.26F},
                                               {"rope", "wood", 0x85694a, 0.9F, 0.1F},
                                               {"balustrade", "render", 0xd3ccbc, 1.0F, 0.26F},
                                               {"hedge", "hedge", 0x456c2f, 1.4F, 0.8F},
                                               {"wall", "masonry", 0x9a9385, 1.3F, 0.45F},
                                               {"battlements", "masonry", 0x9a9385, 5.0F, 1.4F},
                                               {"ruin", "masonry", 0x918b7c, 2.4F, 0.6F}});

class FenceBuilder {
 public:
  FenceBuilder(const Site& site, const Fence& fence, TextureStore& textures, Blocks& blocks)
      : site_(site),
        land_(*site.land),
        kind_(fence.kind()),
        thickness_(SectionOf(fence).x),
        height_(SectionOf(fence).y),
        texture_(TextureFor(fence, textures)),
        textures_(textures),
        blocks_(blocks) {}

  void AddStretch(const Course& line) {
    if (line.empty()) return;
    if (kind_ == Fence::HEDGE) return AddHedge(OnGround(line, 0.7F));
    if (kind_ == Fence::RUIN) return AddRuin(line);
    if (kind_ >= Fence::WALL) return AddWall(OnGround(line, kBay));
    const Course bays = OnGround(line, kBay);
    if (kind_ != Fence::PALISADE) {
      for (size_t i = 0; i < bays.points().size(); ++i) {
        if (i > 0 && i + 1 < bays.points().size() && bays.RunAt(i) - last_post_ < kBay / 2)
          continue;
        last_post_ = bays.RunAt(i);
        Post(bays.points()[i], bays.WayAt(bays.RunAt(i)), thickness_, height_ + 0.06F);
      }
    }
    AddInfill(bays);
  }

  // From one side of the gap to the other.
  void AddGate(glm::vec3 from, glm::vec3 to) {
    const float width = glm::distance(Level(from), Level(to));
    if (width < 0.2F || kind_ == Fence::HEDGE || kind_ == Fence::RUIN) return;
    const glm::vec2 way = Level(to - from) / width;
    const bool is_wall = kind_ >= Fence::WALL;
    const float girth = thickness_ + (is_wall ? 0.1F : 0.04F);
    for (const auto& [at, out] : {std::pair(from, -way), {to, way}}) {
      const glm::vec3 foot = at + Raised(out * (girth / 2), 0);
      Post(foot, way, girth, height_ + (kind_ == Fence::BATTLEMENTS ? 0.9F : 0.3F));
      if (kind_ <= Fence::MESH) AddLeaf(at - Raised(out * 0.05F, 0), way, width / 2);
    }
    const float floor = std::max(from.y, to.y);
    if (height_ < kHeadroom + 0.5F || (!is_wall && kind_ != Fence::PALISADE)) return;
    const Course over = Course({Raised(Level(from), floor), Raised(Level(to), floor)});
    const float rise = is_wall ? std::min(width / 2, height_ - kHeadroom - 0.4F) : 0;
    const Rise soffit = [&](glm::vec3 at) {
      const float off = 2 * glm::distance(Level(at), Level(from + to) / 2.0F) / width;
      return floor + (is_wall ? kHeadroom + rise * std::sqrt(std::max(1 - off * off, 0.0F))
                              : height_ - 0.3F);
    };
    AddRun(texture_, over.Divided(width / 10), thickness_, soffit, Above(height_), blocks_);
    if (kind_ == Fence::BATTLEMENTS) AddMerlons(over, height_);
  }

 private:
  static const Texture& TextureFor(const Fence& fence, TextureStore& textures) {
    const Style& style = kStyles[fence.kind()];
    Finish finish = FinishOf(fence.finish());
    const bool is_thin = fence.kind() <= Fence::ROPE;
    if (is_thin && (finish.material == "planks" || finish.material == "logs"))
      finish.material = "wood";
    if (fence.kind() == Fence::HEDGE || (is_thin && finish.material == "metal"))
      finish.material = "";
    return textures.Upright(finish, {style.material, Srgb(style.colour)});
  }

  Course OnGround(const Course& line, float longest) const {
    return line.Divided(longest).Draped([&](glm::vec2 at) { return land_.SurfaceAt(at); });
  }

  void Post(glm::vec3 at, glm::vec2 way, float girth, float height) {
    AddPost(texture_, at - glm::vec3(0, kFooting, 0), way, {girth, height + kFooting, girth},
            blocks_);
  }

  void Rail(const Course& line, float share, float depth, float width) {
    AddRun(texture_, line, std::min(width, thickness_), Above(share * height_ - depth / 2),
           Above(share * height_ + depth / 2), blocks_);
  }

  // Calls `visit(point, step to the next)` in the middle of each of the line's even parts.
  template <typename Visit>
  static void Each(float usual, const Course& line, const Visit& visit) {
    const int count = Divisions(line.length(), usual);
    const float pitch = line.length() / static_cast<float>(count);
    for (int i = 0; i < count; ++i) {
      const float run = (static_cast<float>(i) + 0.5F) * pitch;
      visit(line.At(run), Raised(line.WayAt(run) * pitch, 0));
    }
  }

  // Flat, with upright grain.
  void Board(glm::vec3 foot, glm::vec3 half, float height, float point) {
    const float u = foot.x + foot.z;
    const auto corner = [&](float side, float y) {
      return Vertex{foot + half * side + glm::vec3(0, y, 0), {y + 7 * u, u + side * 0.07F}};
    };
    std::vector corners = {corner(-1, 0.04F), corner(1, 0.04F), corner(1, height - point),
                           corner(-1, height - point)};
    if (point > 0) corners.insert(corners.begin() + 3, corner(0, height));
    blocks_.AddFace(texture_, std::move(corners));
  }

  void AddInfill(const Course& line) {
    if (line.empty()) return;
    const auto chance = [](glm::vec3 at) { return textures::Chance(ToMm(at.x), ToMm(at.z)); };
    if (kind_ == Fence::RAILS) {
      for (const float share : {0.28F, 0.58F, 0.88F})
        Rail(line, share, std::min(0.11F, thickness_), 0.05F);
    } else if (kind_ == Fence::PICKETS || kind_ == Fence::BOARDS) {
      const bool is_close = kind_ == Fence::BOARDS;
      for (const float share : {0.25F, 0.72F}) Rail(line, share, 0.07F, 0.04F);
      Each(0.17F, line, [&](glm::vec3 at, glm::vec3 step) {
        Board(at, step * (is_close ? 0.47F : 0.28F),
              height_ - (is_close ? 0.02F * (1 + chance(at)) : 0), is_close ? 0 : 0.07F);
      });
    } else if (kind_ == Fence::IRON) {
      for (const float share : {0.12F, 0.84F}) Rail(line, share, 0.04F, 0.03F);
      Each(0.17F, line, [&](glm::vec3 at, glm::vec3) {
        blocks_.AddLathe(texture_, at, {{0.022F, 0}, {0.012F, height_}}, 3);
      });
    } else if (kind_ == Fence::MESH) {
      for (const float share : {0.03F, 0.99F}) Rail(line, share, 0.04F, 0.04F);
      AddWires(line);
    } else if (kind_ == Fence::PALISADE) {
      Each(std::max(thickness_, 0.15F), line, [&](glm::vec3 at, glm::vec3) {
        const float top = kFooting + height_ * (0.95F + 0.05F * chance(at));
        blocks_.AddLathe(texture_, at - glm::vec3(0, kFooting, 0),
                         {{thickness_ / 2, 0}, {thickness_ / 2, top - 0.3F}, {0, top}}, 5);
      });
    } else if (kind_ == Fence::ROPE) {
      AddRope(line);
    } else {
      Rail(line, 0.03F, 0.2F, 0.22F);
      Rail(line, 0.93F, 0.12F, 0.24F);
      Each(0.32F, line, [&](glm::vec3 at, glm::vec3) {
        blocks_.AddLathe(texture_, at,
                         {{0.04F, 0}, {0.09F, 0.35F * height_}, {0.04F, 0.9F * height_}}, 4);
      });
    }
  }

  // Diagonals, each way.
  void AddWires(const Course& line) {
    constexpr float kPitch = 0.22F;
    const glm::vec3 wire(0, 0.014F, 0);
    for (size_t i = 1; i < line.points().size(); ++i) {
      const float length = line.RunAt(i) - line.RunAt(i - 1);
      for (int n = -Divisions(height_, kPitch); static_cast<float>(n) * kPitch < length; ++n) {
        const float start = static_cast<float>(n) * kPitch;
        for (const bool rises : {true, false}) {
          const auto point = [&](float run) {
            run = std::clamp(run, 0.0F, length);
            const float y = rises ? run - start : height_ - run + start;
            return line.At(line.RunAt(i - 1) + run) + glm::vec3(0, y, 0);
          };
          const glm::vec3 a = point(start);
          const glm::vec3 b = point(start + height_);
          blocks_.AddPolygon(texture_, {a, b, b + wire, a + wire});
        }
      }
    }
  }

  void AddRope(const Course& line) {
    const Texture& hemp = textures_.Paint(Srgb(0xbfa678));
    for (size_t i = 1; i < line.points().size(); ++i) {
      std::vector<glm::vec3> points;
      for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        points.push_back(glm::mix(line.points()[i - 1], line.points()[i], share) +
                         glm::vec3(0, height_ * (0.9F - 0.8F * share * (1 - share)), 0));
      }
      AddRun(hemp, Course(points), 0.035F, Above(-0.02F), Above(0.02F), blocks_);
    }
  }

  void AddHedge(const Course& line) {
    constexpr auto kSection = std::to_array<glm::vec2>({{0.42F, -0.15F},
                                                        {0.47F, 0.5F},
                                                        {0.42F, 0.88F},
                                                        {0.2F, 0.97F},
                                                        {-0.2F, 0.97F},
                                                        {-0.42F, 0.88F},
                                                        {-0.47F, 0.5F},
                                                        {-0.42F, -0.15F}});
    std::vector<glm::vec3> before;
    for (size_t i = 0; i < line.points().size(); ++i) {
      std::vector<glm::vec3> ring;
      for (const glm::vec2 at : kSection) {
        const int corner = static_cast<int>(ring.size());
        const float lump = 1 + 0.06F * textures::Chance(static_cast<int>(i), corner);
        ring.push_back(line.points()[i] + line.SideAt(i) * (at.x * thickness_ * lump) +
                       glm::vec3(0, at.y * height_ * (0.5F + 0.5F * lump), 0));
      }
      if (i == 0) blocks_.AddPolygon(texture_, ring);
      if (i > 0) blocks_.AddLoft(texture_, before, ring);
      before = std::move(ring);
    }
    blocks_.AddPolygon(texture_, {before.rbegin(), before.rend()});
  }

  // Down to the ground at both its faces.
  Rise Footing() const {
    return [this](glm::vec3 at) {
      return std::min(at.y, land_.GroundAt(Level(at))) - kFooting - thickness_ / 4;
    };
  }

  void AddWall(const Course& line) {
    if (kind_ == Fence::BATTLEMENTS) {
      AddRun(texture_, line, thickness_, Footing(), Above(height_), blocks_);
      return AddMerlons(line, height_);
    }
    AddRun(texture_, line, 0.86F * thickness_, Footing(), Above(height_ - 0.09F), blocks_);
    AddRun(textures_.Upright({}, {"granite", Srgb(0xaaa497)}), line, thickness_,
           Above(height_ - 0.09F), Above(height_), blocks_);
  }

  void AddMerlons(const Course& line, float over) {
    const float depth = std::min(thickness_, 0.4F);
    for (const float side : {-0.5F, 0.5F}) {
      const Course edge = line.Shifted(side * (thickness_ - depth));
      if (edge.empty() || (side > 0 && thickness_ < 3 * depth)) continue;
      Each(1.5F, edge, [&](glm::vec3 at, glm::vec3 step) {
        AddPost(texture_, at + glm::vec3(0, over - 0.2F, 0), glm::normalize(Level(step)),
                {0.58F * glm::length(step), 0.95F, depth - kFilm}, blocks_);
      });
    }
  }

  // Courses that have fallen, a few stones at a time.
  void AddRuin(const Course& line) {
    constexpr float kCourse = 0.22F;
    Each(0.6F, line, [&](glm::vec3 at, glm::vec3 step) {
      const float share =
          0.62F + 0.36F * Swell(Level(at), 3.1F, 16) + 0.12F * Swell(Level(at), 0.7F, 17);
      const float top =
          kCourse * std::max(std::floor(std::min(share, 1.0F) * height_ / kCourse), 2.0F);
      at.y = land_.SurfaceAt(Level(at));
      const float foot = Footing()(at);
      AddPost(texture_, Raised(Level(at), foot), glm::normalize(Level(step)),
              {glm::length(step), at.y + top - foot, thickness_}, blocks_);
    });
  }

  // It stands open, to the side where no thing is in its way.
  void AddLeaf(glm::vec3 hinge, glm::vec2 way, float length) {
    length = std::min(length, kLongestLeaf);
    const glm::vec2 inward = (land_.low() + land_.high()) / 2.0F - Level(hinge);
    const glm::vec2 out = Left(way) * std::copysign(length, glm::dot(Left(way), inward));
    const glm::vec2 middle = Level(hinge) + out / 2.0F;
    const auto is_near = [&](const v1::Placement& thing) {
      const double reach = std::hypot(thing.size().width(), thing.size().depth()) / 2 + length / 2;
      const glm::dvec2 away =
          glm::dvec2(thing.position().x(), thing.position().z()) - glm::dvec2(middle);
      return !thing.soft() && glm::dot(away, away) < reach * reach;
    };
    if (std::ranges::any_of(site_.scene.placements(), is_near) ||
        std::abs(land_.SurfaceAt(Level(hinge) + out) - hinge.y) > 0.2F) {
      return;
    }
    const Course leaf({hinge, hinge + Raised(out, 0)});
    AddInfill(leaf);
    AddPost(texture_, leaf.At(length) + glm::vec3(0, 0.08F, 0), way, {0.05F, height_ - 0.1F, 0.05F},
            blocks_);
  }

  const Site& site_;
  const Land& land_;
  Fence::Kind kind_;
  float thickness_;
  float height_;
  const Texture& texture_;
  TextureStore& textures_;
  Blocks& blocks_;
  float last_post_ = 0;  // Along the stretch in hand.
};

// Each is from and to, along the line, in order. None overlap.
std::vector<glm::vec2> GapsOf(const Fence& fence, float length) {
  std::vector<glm::vec2> gaps;
  for (const Fence::Gate& gate : fence.gates()) {
    const glm::vec2 gap(gate.at() - gate.width() / 2, gate.at() + gate.width() / 2);
    gaps.push_back(glm::clamp(gap, 0.0F, length));
  }
  std::ranges::stable_sort(gaps, {}, [](glm::vec2 gap) { return gap.x; });
  std::vector<glm::vec2> joined;
  for (const glm::vec2 gap : gaps) {
    if (joined.empty() || gap.x > joined.back().y) joined.push_back(gap);
    joined.back().y = std::max(joined.back().y, gap.y);
  }
  return joined;
}

}  // namespace

glm::vec2 SectionOf(const Fence& fence) {
  const Style& style = kStyles[fence.kind()];
  return {fence.thickness() > 0 ? fence.thickness() : style.thickness,
          fence.height() > 0 ? fence.height() : style.height};
}

std::vector<Course> StretchesOf(const Land& land, const Fence& fence) {
  const Course line(PointsOf(fence.line()));
  std::vector<Course> stretches;
  if (line.empty()) return stretches;
  std::vector<glm::vec2> gaps = GapsOf(fence, line.length());
  gaps.emplace_back(line.length());
  float from = 0;
  for (const glm::vec2 gap : gaps) {
    const Course part = line.Part(from, gap.x);
    if (!part.empty())
      stretches.push_back(part.Draped([&](glm::vec2 at) { return land.SurfaceAt(at); }));
    from = gap.y;
  }
  return stretches;
}

void BuildFences(const Site& site, PieceSet& pieces) {
  const Land& land = *site.land;
  TextureStore textures;
  // Those of a kind are one piece, as each piece has its own copy of its textures.
  std::map<std::string, Blocks> by_name;
  for (const Fence& fence : land.stated.fences()) {
    const Course line(PointsOf(fence.line()));
    if (line.empty()) continue;
    FenceBuilder builder(site, fence, textures, by_name[kStyles[fence.kind()].name]);
    for (const Course& stretch : StretchesOf(land, fence)) builder.AddStretch(stretch);
    const auto on_ground = [&](float run) {
      return Raised(Level(line.At(run)), land.SurfaceAt(Level(line.At(run))));
    };
    for (const glm::vec2 gap : GapsOf(fence, line.length())) {
      builder.AddGate(on_ground(gap.x), on_ground(gap.y));
    }
  }
  for (auto& [name, blocks] : by_name) {
    pieces.Add({.kind = Kind::kWall, .space = land.open, .category = name},
               std::move(blocks).Finish());
  }
}

}  // namespace diorama::renderer
