// Four floats at once, by the vector extensions of g++ and clang, which any processor has a use
// for.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "glm/vec3.hpp"

namespace diorama::renderer {

using Four = float __attribute__((vector_size(16)));
// What a comparison gives: -1 where it holds, and 0.
using FourFlags = int __attribute__((vector_size(16)));

inline Four FourOf(float value) { return Four{value, value, value, value}; }

inline Four Load(const float* from) {
  Four values;
  std::memcpy(&values, from, sizeof values);
  return values;
}

inline void Store(Four values, float* to) { std::memcpy(to, &values, sizeof values); }

// Each gives `b` where `a` is not a number.
inline Four Max(Four a, Four b) { return a > b ? a : b; }
inline Four Min(Four a, Four b) { return a < b ? a : b; }

inline Four Abs(Four a) { return Max(a, -a); }
inline Four Sqrt(Four a) {
  return Four{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}

// 0 where the flag is not set.
inline Four Where(FourFlags flags, Four values) { return flags ? values : Four{}; }
inline bool Any(FourFlags flags) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(flags);
  return (halves[0] | halves[1]) != 0;
}

struct FourVectors {
  Four x{};
  Four y{};
  Four z{};

  static FourVectors Of(glm::vec3 v) { return {FourOf(v.x), FourOf(v.y), FourOf(v.z)}; }

  glm::vec3 operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }
  FourVectors operator+(const FourVectors& b) const { return {x + b.x, y + b.y, z + b.z}; }
  FourVectors operator-(const FourVectors& b) const { return {x - b.x, y - b.y, z - b.z}; }
  FourVectors operator*(Four b) const { return {x * b, y * b, z * b}; }
  FourVectors& operator+=(const FourVectors& b) { return *this = *this + b; }
};

inline Four Dot(const FourVectors& a, const FourVectors& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

}  // namespace diorama::renderer
