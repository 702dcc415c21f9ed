// Each landform is a function of the place, from 0 to 1, which the element's height multiplies.
#include <functional>

#include "services/placer/outdoors/patterns.h"
#include "services/placer/outdoors/steps.h"

namespace diorama::placer::outdoors {
namespace {

using Form = std::function<double(Vec)>;

// `t` from 0 to 1 in `count` steps, of which `riser` is the share that climbs.
double Stepped(double t, int count, double riser) {
  const double steps = std::clamp(t, 0.0, 1.0) * count;
  return (std::floor(steps) + Eased((steps - std::floor(steps) - (1 - riser)) / riser)) / count;
}

// From 0 to 1, with sharp crests about 1 apart and lesser ones on their flanks.
double Ridges(uint64_t seed, Vec at) {
  double sum = 0;
  double weight = 0.6;
  for (int octave = 0; octave < 4; ++octave) {
    const double crest = 1 - std::abs(Noise(seed + octave, at));
    sum += weight * crest * crest;
    weight *= 0.3 + 0.2 * crest;
    at = {1.7 * at.x + 1.25 * at.z, 1.7 * at.z - 1.25 * at.x};
  }
  return sum;
}

// From 0 to 1 over a `run` of metres `into` a cliff. Each of its beds has bays and buttresses of
// its own, so that ledges widen and pinch out, and fallen rock lies heaped at its foot.
double Scarp(double into, double run, int beds, double ragged, uint64_t seed, Vec at) {
  if (ragged == 0) return Stepped(into / run, beds, 0.7);
  if (into < -1.5 * run || into > 2 * run) return into < 0 ? 0 : 1;
  constexpr double kTalus = 0.14;
  const double sheer = std::max(0.42 * run / beds, 1.0);
  double height = kTalus * Eased((into + run * (0.55 + 0.35 * Noise(seed + 9, at * 0.17))) / run);
  for (int bed = 0; bed < beds; ++bed) {
    const double bay = 0.3 * run * RoughNoise(seed + 10 + uint64_t{3} * bed, at * (0.9 / run));
    height += (1 - kTalus) / beds * Eased((into - run * bed / beds + bay) / sheer);
  }
  return height;
}

// What is spread over the whole site.
Form Texture(const Wish& wish, uint64_t seed) {
  const double wave = wish.Width(wish.Is("rolling") ? 16 : wish.Is("dunes") ? 13 : 10);
  if (wish.Is("rolling")) return [=](Vec at) { return 0.7 * RoughNoise(seed, at * (1 / wave)); };
  if (wish.Is("rough")) {
    return [=](Vec at) {
      const double ridge = 1 - std::abs(1.5 * RoughNoise(seed, at * (1 / wave)));
      return std::pow(std::max(ridge, 0.0), 2) * (0.65 + 0.35 * Noise(seed + 5, at * (0.4 / wave)));
    };
  }
  // A dune climbs gently with the wind, and falls steeply behind its crest.
  return [=](Vec at) {
    constexpr double kCrest = 0.68;
    const double phase = (0.45 * at.x + 0.89 * at.z) / wave + 0.55 * Noise(seed, at * (0.8 / wave));
    const double t = phase - std::floor(phase);
    // A crest that is sharper than the grid would be jagged.
    const double up = t / kCrest;
    const double down = (1 - t) / (1 - kCrest);
    const double near = std::max(1 - std::abs(up - down) / 0.45, 0.0);
    const double rise = std::min(up, down) - 0.1125 * near * near;
    return std::pow(rise, 1.4) * (0.7 + 0.3 * Noise(seed + 1, at * (0.7 / wave)));
  };
}

// What rises toward one side. `frame` has its back to that.
Form Rise(const Wish& wish, const Footprint& frame, uint64_t seed) {
  const double depth = wish.Depth(frame.size.z * (wish.Is("cliff")    ? 0.3
                                                  : wish.Is("sloped") ? 1
                                                                      : 0.8));
  const int steps = std::max(wish->count(), 1);
  const double wobble = wish.Has("straight") ? 0 : 1;
  const auto into = [=](Vec at) {
    return depth - (frame.ToLocal(at).z + frame.size.z / 2) +
           wobble * 3.5 * RoughNoise(seed, at * 0.08);
  };
  if (wish.Is("sloped")) return [=](Vec at) { return into(at) > 0 ? into(at) / depth : 0; };
  if (wish.Is("terraced")) {
    const int count = wish->count() > 0 ? steps : 5;
    return [=](Vec at) {
      return Stepped(into(at) / depth, count, std::min(0.5, 1.3 * count / depth));
    };
  }
  const double run = 1.5 + (0.22 + 0.12 * wobble) * wish.Height(7);
  return [=](Vec at) {
    return Scarp(into(at), run, std::max(steps, 2), wobble, seed, at) *
           (1 + wobble * 0.16 * Noise(seed + 8, at * 0.07));
  };
}

// What runs through the site, away from the entrance or across. Its middle is returned in `line`.
Form Furrow(const Wish& wish, const Footprint& frame, uint64_t seed, Course& line) {
  const bool is_trench = wish.Is("trench");
  const double floor =
      wish.Width(is_trench ? 2.5 : frame.size.x * (wish.Is("canyon") ? 0.44 : 0.25)) / 2;
  const double sway = wish.Has("straight") ? 0 : std::min(frame.size.x * 0.07, 5.0);
  const double phase = Random(seed).Uniform(0, kFullTurn);
  const auto middle = [=](double z) {
    return sway *
           (std::sin(phase + z / 8) + (is_trench ? 0 : 0.25 * std::sin(2 * phase + z / 3.1)));
  };
  for (int i = 0, count = static_cast<int>(frame.size.z); i <= count; ++i) {
    const double z = frame.size.z / 2 - i;
    line.push_back(frame.ToSite({middle(z), z}));
  }
  const auto out = [=](Vec at) {
    const Vec local = frame.ToLocal(at);
    const double ragged = sway == 0 ? 0 : RoughNoise(seed, at * 0.16);
    return std::abs(local.x - middle(local.z)) - floor + (is_trench ? 0.6 : 2.2) * ragged;
  };
  // A deep one has broken sides.
  if (is_trench && wish.Height(2) > 5 && sway > 0)
    return [=](Vec at) { return Scarp(out(at) + 2, 3, 2, 1, seed, at) - 1; };
  if (is_trench) return [=](Vec at) { return Eased(out(at) / 0.9 + 0.5) - 1; };
  const double side = std::max(frame.size.x / 2 - floor, 1.0);
  if (wish.Is("valley")) return [=](Vec at) { return Eased(0.8 * out(at) / side) / Eased(0.8); };
  const int ledges = wish->count() > 0 ? wish->count() : 3;
  const double run = std::min(0.7 * side, 2 + 0.45 * wish.Height(10));
  return [=](Vec at) { return Scarp(out(at), run, ledges, sway > 0 ? 1 : 0, seed, at); };
}

// What rises from, or sinks into, one place.
Form Mound(const Wish& wish, const Footprint& area, uint64_t seed) {
  const double ragged = wish.Has("straight") ? 0 : 1;
  const auto within = [=](Vec at) {
    const Vec local = area.ToLocal(at);
    return 1 - Length({2 * local.x / area.size.x, 2 * local.z / area.size.z}) +
           ragged * 0.14 * (RoughNoise(seed, at * (2.2 / area.radius())) - 0.5);
  };
  const int steps = static_cast<int>(wish.Number("storeys", 0));
  const auto stepped = [=](double t) { return steps > 0 ? Stepped(t, steps, 0.45) : Eased(t); };
  if (wish.Is("hill")) return [=](Vec at) { return stepped(within(at) / 0.85); };
  if (wish.Is("hollow")) return [=](Vec at) { return -stepped(within(at) / 0.6); };
  if (wish.Is("mesa")) {
    return [=](Vec at) {
      const double t = within(at);
      return 0.36 * std::pow(std::clamp(t / 0.48, 0.0, 1.0), 1.5) +
             0.64 * Scarp((t - 0.48) * area.radius(), 0.1 * area.radius(), 2, ragged, seed, at);
    };
  }
  const bool is_crater = wish.Is("crater");
  return [=](Vec at) {
    const double t = within(at);
    if (t <= 0) return 0.0;
    // Gullies run down it from the top.
    const Vec way = Unit(at - area.at) + at * (0.5 / area.radius());
    const double gullies = ragged * (1 - Ridges(seed + 3, way * (is_crater ? 3.2 : 1.7)));
    if (!is_crater) {
      const double ridges = ragged * (Ridges(seed + 8, at * (3 / area.radius())) - 0.55);
      return std::pow(t, 1.1) * (0.92 - 0.7 * gullies * (1 - t)) + 0.3 * ridges * Eased(t / 0.45);
    }
    constexpr double kRim = 0.66;
    return t < kRim ? std::pow(t / kRim, 1.45) * (1 - 0.85 * gullies * (1.06 - t / kRim))
                    : std::lerp(1 - 0.05 * gullies, 0.92, Eased((t - kRim) / 0.06));
  };
}

void Raise(const Form& form, double height, const Footprint& within, bool is_gap, Ground& ground) {
  ground.All(within, 0.01, [&](int index, double) {
    const double rise = height * form(ground.PlaceOf(index));
    ground[index].height += static_cast<float>(rise);
    if (is_gap && rise < -0.25) ground[index].uses |= kGap;
    return true;
  });
}

void AddMounds(const Wish& wish, Works& works) {
  Random random = works.RandomFor(wish);
  const Vec site = works.ground.size();
  const int count = std::max(wish->count(), 1);
  const double usual = std::min({site.x, site.z, 90.0}) * (count > 1 ? 0.35 : 0.7);
  for (int i = 0; i < count; ++i) {
    const double times = i == 0 ? 1 : random.Uniform(0.55, 0.95);
    Footprint area = {.size = Vec{wish.Width(usual), wish.Depth(wish.Width(usual))} * times,
                      .oval = true};
    const Vec anchor =
        AnchorsOf(wish, works.Facing(""), wish.Is("hollow") ? "centre" : "far end").front();
    const Vec room = {std::max(site.x - 0.8 * area.size.x, 0.0),
                      std::max(site.z - 0.8 * area.size.z, 0.0)};
    const Vec span = wish.Object("at").empty() && wish.Has("at") ? site : room;
    area.at = site * 0.5 + Vec{anchor.x * span.x, anchor.z * span.z} * 0.5;
    // The others stand off to its sides, and leave the entrance open.
    if (i > 0)
      area.at = {site.x * (0.5 + (i % 2 == 0 ? 1 : -1) * random.Uniform(0.22, 0.46)),
                 site.z * random.Uniform(0.1, 0.7)};
    Raise(Mound(wish, area, random.Next()), times * wish.Height(0.3 * area.radius()),
          area.Grown(0.2 * area.radius()), false, works.ground);
    works.Add({Region::kLandform, area, area.Outline()}, wish, {"relief"});
  }
}

}  // namespace

void ShapeRelief(const Wish& wish, Works& works) {
  const uint64_t seed = works.RandomFor(wish).Next();
  const Footprint site = works.Facing("");
  if (wish.Is("flat")) return;
  if (wish.Is("rolling") || wish.Is("rough") || wish.Is("dunes")) {
    return Raise(Texture(wish, seed), wish.Height(wish.Is("rolling") ? 1.2 : 2.5), site, false,
                 works.ground);
  }
  if (wish.Is("sloped") || wish.Is("terraced") || wish.Is("cliff")) {
    const Footprint frame = works.Facing(wish.Object("at"));
    Raise(Rise(wish, frame, seed), wish.Height(wish.Is("cliff") ? 7 : 4), site, false,
          works.ground);
    const double depth = wish.Depth(frame.size.z * (wish.Is("cliff") ? 0.3 : 0.8));
    const Footprint high = {
        frame.ToSite({0, (depth - frame.size.z) / 2}), {frame.size.x, depth}, frame.front};
    const Course foot = {high.ToSite({-high.size.x / 2, depth / 2}),
                         high.ToSite({high.size.x / 2, depth / 2})};
    works.Add({Region::kLandform, high, foot}, wish, {"relief"});
  } else if (wish.Is("valley") || wish.Is("canyon") || wish.Is("trench")) {
    const bool is_trench = wish.Is("trench");
    const Footprint frame =
        works.Facing(wish.Has("across") || (is_trench && !wish.Has("lengthwise")) ? "left" : "");
    Course line;
    const Form form = Furrow(wish, frame, seed, line);
    Raise(form,
          wish.Height(is_trench           ? 2
                      : wish.Is("canyon") ? 10
                                          : 7),
          site, is_trench, works.ground);
    const double floor =
        wish.Width(is_trench ? 2.5 : frame.size.x * (wish.Is("canyon") ? 0.44 : 0.25));
    works.Add({Region::kLandform, {frame.at, {floor, frame.size.z}, frame.front}, line, floor / 2},
              wish, {"relief"});
  } else {
    AddMounds(wish, works);
  }
}

}  // namespace diorama::placer::outdoors
