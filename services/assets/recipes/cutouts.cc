#include "services/assets/recipes/cutouts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <numbers>

#include "common/random.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/vec2.hpp"

namespace diorama::assets {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr int kPixels = 128;
constexpr glm::vec2 kMiddle(0.5F);

// Points run from 0 to 1, with y upward.
class Canvas {
 public:
  explicit Canvas(std::string_view name) : random_(0, name) {
    // Light where it is clear too, or a filtered leaf would have a dark edge.
    for (size_t i = 0; i < image_.rgba.size(); ++i) image_.rgba[i] = i % 4 == 3 ? 0 : 225;
  }

  float Draw(float low, float high) { return static_cast<float>(random_.Uniform(low, high)); }

  // Pointed at both ends, with one half a little darker.
  void Leaf(glm::vec2 from, glm::vec2 to, float width) {
    Stroke(from, to, width, Draw(0.8F, 1), [](float t) { return std::sin(kPi * std::sqrt(t)); });
  }

  void Stem(glm::vec2 from, glm::vec2 to, float width) {
    Stroke(from, to, width, 0.85F, [](float t) { return 1 - t / 3; });
  }

  Image Take() { return std::move(image_); }

 private:
  void Stroke(glm::vec2 from, glm::vec2 to, float width, float grey, float (*profile)(float)) {
    const auto pixel = [](glm::vec2 p) {
      return glm::clamp(glm::ivec2(p * static_cast<float>(kPixels)), 1, kPixels - 2);
    };
    const glm::ivec2 low = pixel(glm::min(from, to) - width);
    const glm::ivec2 high = pixel(glm::max(from, to) + width);
    const float length = glm::distance(from, to);
    const glm::vec2 along = (to - from) / length;
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const glm::vec2 p = (glm::vec2(x, y) + 0.5F) / static_cast<float>(kPixels) - from;
        const float t = glm::dot(p, along) / length, side = p.x * along.y - p.y * along.x;
        if (t < 0 || t > 1 || std::abs(side) > width / 2 * profile(t)) continue;
        uint8_t* rgba = image_.at(x, kPixels - 1 - y);
        std::fill_n(rgba, 3, static_cast<uint8_t>(255 * grey * (side > 0 ? 1 : 0.92F)));
        rgba[3] = 255;
      }
    }
  }

  Random random_;
  Image image_{kPixels, kPixels, std::vector<uint8_t>(size_t{4} * kPixels * kPixels)};
};

glm::vec2 Heading(float angle) { return {std::sin(angle), std::cos(angle)}; }

// Calls `draw` with `count` points that fill a disc evenly from its rim inward, and their bearings.
template <typename Draw>
void FillDisc(int count, float radius, const Draw& draw) {
  constexpr float kGoldenAngle = 2.39996F;
  for (int i = count - 1; i >= 0; --i) {
    const float angle = kGoldenAngle * i;
    draw(kMiddle + Heading(angle) * radius * std::sqrt((i + 0.5F) / count), angle);
  }
}

void Leaves(Canvas& canvas) {
  FillDisc(34, 0.3F, [&](glm::vec2 at, float angle) {
    const glm::vec2 way = Heading(angle + canvas.Draw(-0.7F, 0.7F));
    canvas.Leaf(at, at + way * canvas.Draw(0.16F, 0.21F), 0.115F);
  });
}

void Slender(Canvas& canvas) {
  FillDisc(52, 0.27F, [&](glm::vec2 at, float angle) {
    const glm::vec2 way = Heading(angle + canvas.Draw(-0.6F, 0.6F));
    canvas.Leaf(at, at + way * canvas.Draw(0.17F, 0.24F), 0.055F);
  });
}

void Needles(Canvas& canvas) {
  FillDisc(13, 0.3F, [&](glm::vec2 at, float angle) {
    for (int i = -5; i <= 5; ++i) {
      canvas.Leaf(at, at + Heading(angle + 0.36F * i) * canvas.Draw(0.13F, 0.2F), 0.032F);
    }
  });
}

void Petals(Canvas& canvas, int count, float radius) {
  FillDisc(count, 0.48F - radius, [&](glm::vec2 at, float angle) {
    for (int i = 0; i < 5; ++i) {
      canvas.Leaf(at + Heading(angle + 0.4F * kPi * i) * radius, at, radius * 0.9F);
    }
  });
}

void Twig(Canvas& canvas, glm::vec2 from, float angle, float length, int forks) {
  const glm::vec2 to = from + Heading(angle) * length;
  canvas.Stem(from, to, 0.012F + 0.005F * forks);
  if (forks == 0) return;
  for (const float side : {-1.0F, 1.0F}) {
    Twig(canvas, to, angle + side * canvas.Draw(0.2F, 0.65F), length * 0.8F, forks - 1);
  }
}

void Twigs(Canvas& canvas) {
  for (int i = 0; i < 5; ++i) Twig(canvas, kMiddle, 0.4F * kPi * i, 0.17F, 3);
}

// Pairs of leaflets up a stem. `reach` is their length at each share of the way.
void Feather(Canvas& canvas, int pairs, float width, float (*reach)(float)) {
  for (int i = 0; i < pairs; ++i) {
    const float t = (i + 0.5F) / pairs;
    const glm::vec2 at(0.5F, 0.06F + 0.8F * t);
    for (const float side : {-1.0F, 1.0F}) {
      canvas.Leaf(at, at + glm::vec2(side * reach(t) * canvas.Draw(0.85F, 1), 0.13F), width);
    }
  }
  canvas.Stem({0.5F, 0}, {0.5F, 0.97F}, 0.045F);
}

void Frond(Canvas& canvas) {
  Feather(canvas, 15, 0.05F, [](float t) { return 0.5F * std::sin(kPi * (0.2F + 0.72F * t)); });
}

void Bough(Canvas& canvas) {
  canvas.Leaf({0.5F, 0}, {0.5F, 1}, 0.5F);
  Feather(canvas, 10, 0.11F, [](float t) { return 0.52F * std::sin(kPi * (0.3F + 0.64F * t)); });
}

void Strands(Canvas& canvas) {
  for (int strand = 0; strand < 6; ++strand) {
    const float x = 0.12F + 0.152F * strand;
    const int leaves = static_cast<int>(canvas.Draw(17, 27));
    for (int i = 0; i < leaves; ++i) {
      const glm::vec2 at(x, 0.034F * i);
      canvas.Leaf(at, at + glm::vec2(i % 2 == 0 ? 0.085F : -0.085F, 0.085F), 0.05F);
    }
  }
}

void Ears(Canvas& canvas) {
  constexpr int kStalks = 17;
  for (int i = 0; i < kStalks; ++i) {
    const glm::vec2 foot(0.08F + 0.84F * i / (kStalks - 1), 0);
    const glm::vec2 neck(foot.x + canvas.Draw(-0.04F, 0.04F), canvas.Draw(0.5F, 0.78F));
    canvas.Stem(foot, neck, 0.022F);
    canvas.Leaf(foot, foot + glm::vec2(canvas.Draw(-0.08F, 0.08F), 0.55F), 0.035F);
    canvas.Leaf(neck, neck + glm::vec2(canvas.Draw(-0.04F, 0.04F), 0.21F), 0.05F);
  }
}

struct Design {
  std::string_view name;
  void (*paint)(Canvas& canvas);
};

constexpr std::array<Design, 10> kDesigns = {{
    {"leaves", Leaves},
    {"slender", Slender},
    {"needles", Needles},
    {"blossom", [](Canvas& canvas) { Petals(canvas, 24, 0.085F); }},
    {"flowers", [](Canvas& canvas) { Petals(canvas, 5, 0.14F); }},
    {"twigs", Twigs},
    {"frond", Frond},
    {"bough", Bough},
    {"strands", Strands},
    {"ears", Ears},
}};

}  // namespace

std::shared_ptr<const Image> Cutout(std::string_view name) {
  static std::array<std::once_flag, kDesigns.size()> painted;
  static std::array<std::shared_ptr<const Image>, kDesigns.size()> images;
  const size_t index = std::ranges::find(kDesigns, name, &Design::name) - kDesigns.begin();
  if (index == kDesigns.size()) return nullptr;
  std::call_once(painted[index], [&] {
    Canvas canvas(name);
    kDesigns[index].paint(canvas);
    images[index] = std::make_shared<const Image>(canvas.Take());
  });
  return images[index];
}

std::vector<std::string_view> CutoutNames() {
  std::vector<std::string_view> names(kDesigns.size());
  std::ranges::transform(kDesigns, names.begin(), &Design::name);
  return names;
}

}  // namespace diorama::assets
