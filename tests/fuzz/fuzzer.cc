// One program for all targets, since linking one takes longer than a short run. FUZZ_TARGET names
// the target, whose seeds are first put in the folder FUZZ_CORPUS. With no name, it lists them.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "tests/fuzz/mutation.h"
#include "tests/fuzz/target.h"

namespace diorama::fuzz {
namespace {

Target chosen;

void Choose() {
  const Targets targets = AllTargets();
  const char* name = std::getenv("FUZZ_TARGET");
  const auto found = std::ranges::find(targets, name == nullptr ? "" : name, &Target::name);
  if (found == targets.end()) {
    for (const Target& target : targets) std::cout << target.name << "\n";
    std::exit(name == nullptr ? 0 : 2);
  }
  chosen = *found;
  const char* corpus = std::getenv("FUZZ_CORPUS");
  if (corpus == nullptr) return;
  for (const std::string& seed : SeedsOf(chosen)) {
    Require(WriteFileAtomically(std::filesystem::path(corpus) / ContentHash(seed), seed).ok());
  }
}

}  // namespace
}  // namespace diorama::fuzz

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  diorama::fuzz::Choose();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  diorama::fuzz::chosen.run(std::string(reinterpret_cast<const char*>(data), size));
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  diorama::Random random(seed);
  if (random.Below(2) == 0) return LLVMFuzzerMutate(data, size, max_size);
  std::string text(reinterpret_cast<const char*>(data), size);
  diorama::fuzz::MutateText(text, random);
  return text.copy(reinterpret_cast<char*>(data), max_size);
}
