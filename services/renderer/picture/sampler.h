#pragma once

#include <cstdint>

#include "glm/vec2.hpp"

namespace diorama::renderer {

// Points of the unit square for one pixel, such that those of neighbouring pixels fill each other's
// gaps and a small blur removes the grain: one Sobol sequence, dealt out in a shuffled Z order
// (Ahmed and Wonka, "Screen-Space Blue-Noise Diffusion of Monte Carlo Sampling Error", 2020).
class Sampler {
 public:
  // `count` is a power of two. Each `stream` is shuffled differently.
  Sampler(int x, int y, int count, uint32_t stream)
      : first_((Spread(x) | Spread(y) << 1) * count), seed_(0x9e3779b9U * (stream + 1)) {}

  glm::vec2 operator[](int sample) const {
    // Laine and Karras's hash: each bit depends only on lower ones, so aligned runs stay together.
    uint32_t u = Reverse(first_ + sample) + seed_;
    u ^= u * 0x6c50b47cU;
    u ^= u * 0xb82f1e52U;
    u ^= u * 0xc7afe638U;
    u ^= u * 0x8d22f6e6U;
    // Sobol's second dimension is Pascal's triangle, modulo 2.
    uint32_t v = u;
    v ^= (v << 1) & 0xaaaaaaaaU;
    v ^= (v << 2) & 0xccccccccU;
    v ^= (v << 4) & 0xf0f0f0f0U;
    v ^= (v << 8) & 0xff00ff00U;
    v ^= v << 16;
    return glm::vec2(u >> 8, v >> 8) * 0x1p-24F;
  }

 private:
  static uint32_t Spread(uint32_t v) {
    v = (v | v << 8) & 0x00ff00ffU;
    v = (v | v << 4) & 0x0f0f0f0fU;
    v = (v | v << 2) & 0x33333333U;
    return (v | v << 1) & 0x55555555U;
  }

  static uint32_t Reverse(uint32_t v) {
    v = __builtin_bswap32(v);
    v = (v >> 4 & 0x0f0f0f0fU) | (v & 0x0f0f0f0fU) << 4;
    v = (v >> 2 & 0x33333333U) | (v & 0x33333333U) << 2;
    return (v >> 1 & 0x55555555U) | (v & 0x55555555U) << 1;
  }

  uint32_t first_;
  uint32_t seed_;
};

}  // namespace diorama::renderer
