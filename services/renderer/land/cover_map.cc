#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "common/parallel.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/land.h"

namespace diorama::renderer {
namespace {

constexpr double kMostSamples = 1'200'000;
// Metres.
constexpr double kFinestPitch = 0.25;
constexpr float kWornEdge = 0.5F;  // The width of a trodden path's ragged edge.
constexpr float kShore = 1.5F;     // Around a water's outline, in which low ground is wet.
constexpr float kSplash = 0.3F;    // Above the water.
constexpr float kInset = 0.02F;    // A patch that ends this near the site's edge runs on past it.

// Rise over run, where bare rock starts and where it is all there is.
constexpr float kRocky = 0.62F;
constexpr float kSheer = 0.95F;
constexpr float kSnowHolds = 0.85F;  // More, before rock shows through snow.
constexpr float kAlpine = 24;        // Metres. Ground that climbs so far has a snow line.

}  // namespace

class CoverPainter {
 public:
  CoverPainter(const HeightField& heights, const Weather& weather, CoverMap& map)
      : heights_(heights),
        weather_(weather),
        map_(map),
        high_(map.PointAt(map.size_ - 1)),
        reached_(map.samples_.size()) {}

  int CoverOf(const Finish& finish, const std::string& usual, float yaw = 0, bool is_crisp = false,
              bool trodden = false) {
    Cover cover = ChooseCover(finish, usual, weather_, trodden);
    const bool has_lines = cover.is_laid || cover.word == "furrows" || cover.word == "lawn";
    if (!has_lines) yaw = 0;
    cover.along = Level(Turn({.yaw = yaw})[2]);
    cover.is_crisp = is_crisp || cover.is_laid;
    const auto [known, is_new] = known_.try_emplace(
        {cover.word, cover.colour.r, cover.colour.g, cover.colour.b, yaw, cover.is_crisp},
        map_.covers_.size());
    if (is_new) map_.covers_.push_back(std::move(cover));
    return known->second;
  }

  void AddPatch(const v1::Patch& patch) {
    const int cover = CoverOf(FinishOf(patch.cover()), "earth", static_cast<float>(patch.yaw()),
                              patch.blend() == 0);
    const float blend = map_.covers_[cover].is_crisp ? 0 : static_cast<float>(patch.blend());
    Sweep(PointsOf(patch.outline()), true, ReachOf(blend),
          [&](CoverMap::Sample& sample, glm::vec2 at, float inside, float) {
            Lay(cover, ShareAt(at, inside, blend), sample);
          });
  }

  // A mountain is bare above its trees, and white above that.
  void AddHeights() {
    const auto [lowest, highest] = std::ranges::minmax(heights_.centimetres);
    const float relief = static_cast<float>(highest - lowest) / 100;
    if (relief < kAlpine || !map_.covers_[0].grows || weather_.is_warm()) return;
    const int snow = CoverOf({}, "snow");
    ForEachSample([&](CoverMap::Sample& sample, glm::vec2 at) {
      const float share =
          static_cast<float>(heights_.HeightAt(at.x, at.y) - lowest / 100.0) / relief;
      if (share < 0.15F) return;
      const float ragged = share + 0.09F * Swell(at, 9, 19) + 0.04F * Swell(at, 2.4F, 20);
      Lay(map_.steep_, glm::smoothstep(0.32F, 0.46F, ragged), sample);
      Lay(snow, glm::smoothstep(0.5F, 0.55F, ragged), sample);
    });
  }

  void AddSteep() {
    const bool is_icy = map_.covers_[map_.steep_].word == "ice";
    ForEachSample([&](CoverMap::Sample& sample, glm::vec2 at) {
      const std::string& word = map_.covers_[sample.first].word;
      const glm::vec3 normal = SmoothNormal(heights_, at);
      const float slope = glm::length(Level(normal)) / normal.y;
      // Ice makes cliffs of its own.
      if (slope < kRocky / 2 || word == "ice") return;
      const float ragged = slope + 0.14F * Swell(at, 1.7F, 5) + 0.1F * Swell(at, 5, 6) -
                           (word == "snow" && !is_icy ? kSnowHolds : 0);
      Lay(map_.steep_, glm::smoothstep(kRocky, kSheer, ragged), sample);
    });
  }

  void AddWater(const v1::Water& water, int index) {
    const bool is_stream = water.kind() == v1::Water::STREAM;
    const bool is_liquid = FinishOf(water.surface()).material != "ice";
    const int bed = CoverOf({}, is_stream                        ? "pebbles"
                                : water.kind() == v1::Water::SEA ? "sand"
                                                                 : "mud");
    const float half = is_stream ? static_cast<float>(water.width() / 2) : 0;
    Sweep(is_stream ? PointsOf(water.course()) : PointsOf(water.outline()), !is_stream,
          half + kShore, [&](CoverMap::Sample& sample, glm::vec2 at, float inside, float y) {
            const float level = is_stream ? y : static_cast<float>(water.level());
            const float near = glm::smoothstep(-kShore, -kShore / 3, inside + half);
            if (sample.water < 0 || inside + half > 0) {
              sample.water = static_cast<int16_t>(index);
              sample.level = level;
            }
            if (water.kind() == v1::Water::BASIN || !is_liquid) return;
            const float above = static_cast<float>(heights_.HeightAt(at.x, at.y)) - level +
                                0.06F * Swell(at, 1.3F, 7);
            const float wet = near * (1 - glm::smoothstep(0.0F, kSplash, above));
            sample.wet = std::max(sample.wet, static_cast<uint8_t>(255 * wet));
            if (map_.covers_[sample.first].grows)
              Lay(bed, glm::smoothstep(0.4F, 0.9F, wet), sample);
          });
  }

  // A laid way is a floor of its own, and this is what carries it on beyond the site.
  void AddWay(const v1::Way& way) {
    if (way.kind() == v1::Way::BRIDGE || way.kind() == v1::Way::PIER) return;
    const bool is_track = way.kind() == v1::Way::RAILS;
    const bool is_bedded = is_track || way.kind() == v1::Way::STEPS;
    const int cover = CoverOf(is_bedded ? Finish{} : FinishOf(way.surface()),
                              is_bedded                       ? "gravel"
                              : way.kind() == v1::Way::STREET ? "asphalt"
                                                              : "earth",
                              90, false, true);
    const float blend = map_.covers_[cover].is_crisp ? 0 : kWornEdge;
    const auto half = static_cast<float>(way.width() / 2);
    const auto pavement = static_cast<float>(way.kind() == v1::Way::STREET ? way.pavement() : 0);
    const int side = pavement > 0 ? CoverOf({}, "pavers", 90) : cover;
    const std::vector<glm::vec3> course = PointsOf(way.course());
    const glm::vec2 first = Level(course.front());
    const glm::vec2 last = Level(course.back());
    const auto is_inland = [&](glm::vec2 end) {
      return glm::clamp(end, map_.corner_ + 1.0F, high_ - 1.0F) == end;
    };
    Sweep(course, false, half + pavement + ReachOf(blend),
          [&](CoverMap::Sample& sample, glm::vec2 at, float inside, float) {
            // A laid way ends square.
            const auto is_past = [&](glm::vec2 end) {
              return is_inland(end) && glm::distance(at, end) < kInset - inside;
            };
            if (blend == 0 && (is_past(first) || is_past(last))) return;
            if (pavement > 0 && !sample.on_way)
              Lay(side, ShareAt(at, inside + half + pavement, 0), sample);
            Lay(cover, ShareAt(at, inside + half, blend), sample);
            sample.on_way |= inside + half > 0;
          });
  }

  void AddFoot(const Foot& foot) {
    if (foot.line.size() < 2) return;
    Sweep(foot.line, foot.is_closed, foot.half + foot.reach,
          [&](CoverMap::Sample& sample, glm::vec2 at, float inside, float) {
            const float out = -inside - foot.half;
            sample.is_covered |= out < 0;
            sample.is_built_on |= out < 0 && foot.is_made;
            const float near = 1 - std::max(out, 0.0F) / foot.reach;
            const float ragged = near * std::min(0.85F + 0.6F * Swell(at, 0.8F, 16), 1.0F);
            const Cover& cover = map_.covers_[sample.first];
            const float damp = foot.damp * ragged * (cover.word == "snow" ? 0.3F : 1);
            sample.wet = std::max(sample.wet, static_cast<uint8_t>(255 * damp));
            sample.rank = std::max(sample.rank, static_cast<uint8_t>(255 * foot.rank * near));
            sample.wash = std::max(sample.wash, static_cast<uint8_t>(255 * foot.wash * near));
            if (cover.grows && !cover.is_crisp && cover.word != "lawn")
              Lay(map_.worn_, foot.worn * glm::smoothstep(0.1F, 0.7F, ragged), sample);
          });
  }

 private:
  struct Reached {
    float distance = -1;  // From the line. Under 0 until it is reached.
    float y = 0;
    bool is_inside = false;
  };

  template <typename Visit>
  void ForEachSample(const Visit& visit) {
    for (int row = 0; row < map_.size_.y; ++row) {
      for (int column = 0; column < map_.size_.x; ++column)
        visit(map_.samples_[row * map_.size_.x + column], map_.PointAt({column, row}));
    }
  }

  float ReachOf(float blend) const { return 1.2F * blend + 2 * map_.pitch_; }

  // A crisp edge is a ramp over two samples, so that the line between them can be found again.
  float ShareAt(glm::vec2 at, float inside, float blend) const {
    if (inside >= ReachOf(blend)) return 1;
    if (blend > 0) {
      inside += blend * (0.4F * Swell(at, 1.6F * blend + 0.6F, 8) + 0.25F * Swell(at, 0.55F, 9));
    }
    return std::clamp(0.5F + inside / std::max(blend, 2 * map_.pitch_), 0.0F, 1.0F);
  }

  static void Lay(int cover, float share, CoverMap::Sample& sample) {
    if (share <= 0) return;
    Blend blend;
    blend.Add(sample.first, 1 - sample.mix / 255.0F);
    blend.Add(sample.second, sample.mix / 255.0F);
    blend.Overlay(cover, share);
    auto& [a, b, c, unused] = blend.shares;
    if (blend.count < 3) c = {};
    if (blend.count < 2) b = {a.cover, 0};
    if (b.weight < c.weight) std::swap(b, c);
    if (a.weight < b.weight) std::swap(a, b);
    if (b.weight < c.weight) std::swap(b, c);
    sample.first = static_cast<uint16_t>(a.cover);
    sample.second = static_cast<uint16_t>(b.cover);
    sample.mix = static_cast<uint8_t>(255 * b.weight / (a.weight + b.weight));
  }

  glm::ivec2 SampleAfter(glm::vec2 at) const {
    return glm::clamp(glm::ivec2(glm::ceil((at - map_.corner_) / map_.pitch_)), glm::ivec2(0),
                      map_.size_);
  }

  Reached& Reach(glm::ivec2 sample, float distance) {
    const int index = sample.y * map_.size_.x + sample.x;
    if (reached_[index].distance < 0) {
      order_.push_back(index);
      reached_[index].distance = distance;
    }
    return reached_[index];
  }

  void ReachAround(glm::vec3 from, glm::vec3 to, float reach) {
    const glm::vec2 run = Level(to - from);
    const float squared = std::max(glm::dot(run, run), 1e-8F);
    const glm::ivec2 low = SampleAfter(glm::min(Level(from), Level(to)) - reach);
    const glm::ivec2 high = SampleAfter(glm::max(Level(from), Level(to)) + reach);
    for (int row = low.y; row < high.y; ++row) {
      for (int column = low.x; column < high.x; ++column) {
        const glm::vec2 away = map_.PointAt({column, row}) - Level(from);
        const float share = std::clamp(glm::dot(away, run) / squared, 0.0F, 1.0F);
        const float distance = glm::length(away - run * share);
        if (distance > reach) continue;
        Reached& reached = Reach({column, row}, distance);
        if (distance <= reached.distance) reached = {distance, glm::mix(from.y, to.y, share)};
      }
    }
  }

  void ReachInside(const std::vector<glm::vec3>& outline, float reach) {
    Bounds bounds;
    for (const glm::vec3 at : outline) bounds.Add(at);
    const int last = SampleAfter(Level(bounds.high) + kInset).y;
    std::vector<float> crossings;
    for (int row = SampleAfter(Level(bounds.low) - kInset).y; row < last; ++row) {
      const float z =
          std::clamp(map_.PointAt({0, row}).y, map_.corner_.y + kInset, high_.y - kInset);
      crossings.clear();
      glm::vec3 a = outline.back();
      for (const glm::vec3 b : outline) {
        if ((a.z <= z) != (b.z <= z))
          crossings.push_back(glm::mix(a.x, b.x, (z - a.z) / (b.z - a.z)));
        a = b;
      }
      std::ranges::sort(crossings);
      for (size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const int end = SampleAfter({crossings[i + 1] + kInset, 0}).x;
        for (int column = SampleAfter({crossings[i] - kInset, 0}).x; column < end; ++column) {
          Reach({column, row}, reach).is_inside = true;
        }
      }
    }
  }

  bool IsAlongTheEdge(glm::vec2 a, glm::vec2 b) const {
    return glm::any(glm::lessThan(glm::max(a, b), map_.corner_ + kInset)) ||
           glm::any(glm::greaterThan(glm::min(a, b), high_ - kInset));
  }

  // Calls `visit(sample, point, inside, y)` for each sample within `reach` of the line, or inside
  // it if it is closed. `inside` is its distance from the line, negative outside, and `y` that of
  // the line's nearest point.
  template <typename Visit>
  void Sweep(std::vector<glm::vec3> line, bool is_closed, float reach, const Visit& visit) {
    if (is_closed) line.push_back(line.front());
    const Course course = Course(line).Divided(2 * reach);
    for (size_t i = 1; i < course.points().size(); ++i) {
      const glm::vec3 from = course.points()[i - 1];
      const glm::vec3 to = course.points()[i];
      if (!is_closed || !IsAlongTheEdge(Level(from), Level(to))) ReachAround(from, to, reach);
    }
    if (is_closed) ReachInside(line, reach);
    for (const int index : order_) {
      const auto [distance, y, is_inside] = std::exchange(reached_[index], {});
      visit(map_.samples_[index], map_.PointAt({index % map_.size_.x, index / map_.size_.x}),
            is_inside ? distance : -distance, y);
    }
    order_.clear();
  }

  const HeightField& heights_;
  const Weather& weather_;
  CoverMap& map_;
  glm::vec2 high_;  // The south-east corner.
  std::map<std::tuple<std::string, float, float, float, float, bool>, int> known_;
  std::vector<Reached> reached_;
  std::vector<int> order_;
};

CoverMap::CoverMap(const v1::Land& land, const HeightField& heights, const Weather& weather,
                   int threads)
    : corner_(heights.x, heights.z) {
  const double most = std::sqrt(kMostSamples / static_cast<double>(heights.centimetres.size()));
  divisions_ = std::max(1, static_cast<int>(std::min(most, heights.cell / kFinestPitch + 0.5)));
  pitch_ = static_cast<float>(heights.cell / divisions_);
  size_ = (glm::ivec2(heights.columns, heights.rows) - 1) * divisions_ + 1;
  samples_.resize(static_cast<size_t>(size_.x) * size_.y);
  CoverPainter painter(heights, weather, *this);
  painter.CoverOf(FinishOf(land.cover()), "grass", 90);
  steep_ = painter.CoverOf(FinishOf(land.steep()), "rock");
  const bool is_desert = land.horizon() == v1::Land::DESERT || weather.climate == "arid";
  country_ = painter.CoverOf({}, is_desert ? "sand" : "grass");
  if (std::ranges::any_of(covers_, &Cover::grows)) worn_ = painter.CoverOf({}, "earth");
  const bool has_mountains = land.horizon() == v1::Land::MOUNTAINS;
  const bool is_frozen = covers_[steep_].word == "ice" || covers_[steep_].word == "snow";
  bedrock_ = has_mountains && is_frozen
                 ? painter.CoverOf({"rock", glm::vec3(0.4F, 0.42F, 0.47F)}, "rock")
                 : steep_;
  if (has_mountains) painter.AddHeights();
  for (const v1::Patch& patch : land.patches()) painter.AddPatch(patch);
  painter.AddSteep();
  for (int i = 0; i < land.waters_size(); ++i) painter.AddWater(land.waters(i), i);
  for (const v1::Way& way : land.ways()) painter.AddWay(way);
  ParallelFor(static_cast<int>(covers_.size()), threads,
              [&](int i, int) { PaintDetail(covers_[i]); });
}

void CoverMap::Tread(const std::vector<Foot>& feet, const HeightField& heights,
                     const Weather& weather) {
  CoverPainter painter(heights, weather, *this);
  for (const Foot& foot : feet) painter.AddFoot(foot);
}

const CoverMap::Sample& CoverMap::Nearest(glm::vec2 at) const {
  return (*this)[glm::clamp((at - corner_) / pitch_ + 0.5F, glm::vec2(0), glm::vec2(size_ - 1))];
}

Blend CoverMap::At(glm::vec2 at) const {
  const glm::vec2 place = glm::clamp((at - corner_) / pitch_, glm::vec2(0), glm::vec2(size_ - 1));
  const glm::ivec2 first = glm::min(glm::ivec2(place), size_ - 2);
  const glm::vec2 past = place - glm::vec2(first);
  Blend blend;
  for (int i = 0; i < 4; ++i) {
    const Sample& sample = (*this)[first + glm::ivec2(i % 2, i / 2)];
    const float weight = (i % 2 == 0 ? 1 - past.x : past.x) * (i < 2 ? 1 - past.y : past.y) / 255;
    blend.Add(sample.first, weight * static_cast<float>(255 - sample.mix));
    blend.Add(sample.second, weight * sample.mix);
    blend.wet += weight * sample.wet;
  }
  return blend;
}

glm::vec3 CoverMap::ColourOf(const Blend& blend, glm::vec2 at) const {
  glm::vec3 colour(0);
  for (int i = 0; i < blend.count; ++i) {
    colour += covers_[blend.shares[i].cover].ColourAt(at) * blend.shares[i].weight;
  }
  return colour * blend.Darkening();
}

}  // namespace diorama::renderer
