#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

namespace diorama {

// SplitMix64 (Steele, Lea and Flood, 2014). Unlike the standard distributions and Abseil's engines,
// it gives the same sequence on every machine and in every release.
class Random {
 public:
  // Streams of one seed are independent of each other.
  explicit Random(uint64_t seed, uint64_t stream = 0) : state_(Mix(Mix(seed + kStep) ^ stream)) {}

  // A stream for each name, so that one thing's draw does not depend on which others there are.
  Random(uint64_t seed, std::string_view stream) : Random(seed, Fnv1a(stream)) {}

  uint64_t Next() { return Mix(state_ += kStep); }

  // 0 to `count` - 1. `count` must be positive.
  int Below(int count) {
    return static_cast<int>(((Next() >> 32) * static_cast<uint64_t>(count)) >> 32);
  }

  // Both ends included. `low` must not exceed `high`.
  int Between(int low, int high) { return low + Below(high - low + 1); }

  // From 0 up to, but not including, 1.
  double Fraction() { return static_cast<double>(Next() >> 11) * 0x1p-53; }

  double Uniform(double low, double high) { return low + (high - low) * Fraction(); }

  bool Chance(double probability) { return Fraction() < probability; }

  template <typename Items>
  void Shuffle(Items& items) {
    for (int i = static_cast<int>(std::size(items)); i > 1; --i) {
      std::swap(items[i - 1], items[Below(i)]);
    }
  }

 private:
  static constexpr uint64_t kStep = 0x9e3779b97f4a7c15;

  static constexpr uint64_t Mix(uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  static constexpr uint64_t Fnv1a(std::string_view text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    return hash;
  }

  uint64_t state_;
};

}  // namespace diorama
