#pragma once

// Chooses how the next batch runs. Layout and timing change the yield of rare outcomes a
// thousandfold, and differently on each chip, so the tuner keeps a pool of the settings that paid
// best and spends part of the time on random ones and on small changes to those in the pool.

#include "scenario.hpp"

namespace jmm::harness {

/// Each knob takes one of its eight values.
enum Knob {
  CellGap,
  Padding,
  Period,
  Skew,
  Jitter,
  Stalls,
  StallLength,
  Preemption,
  Patience,
  Crowd,
  Placement,
  kKnobs
};

constexpr unsigned kKnobValues[kKnobs][8] = {
    // Bytes from cell to cell; 0 gives each cell an array of its own, indexed by instance.
    {8, 8, 8, 8, 64, 128, 0, 0},
    // The bytes of an instance are rounded up to a multiple of this.
    {8, 8, 16, 32, 32, 64, 64, 128},
    // Instances from one barrier to the next.
    {1, 1, 4, 16, 64, 128, 256, 1024},
    // A core waits up to this many cycles after a barrier.
    {0, 0, 0, 0, 30, 100, 300, 1000},
    // The next five are Turn's.
    {0, 0, 0, 0, 30, 100, 300, 1000},
    {0, 0, 0, 0, 1, 2, 4, 8},
    {1, 1, 1, 2, 2, 4, 4, 8},
    {0, 0, 0, 0, 0, 3, 6, 20},
    {0, 2, 8, 8, 32, 32, 128, 512},
    // Whether a core takes several threads between two barriers.
    {0, 0, 0, 0, 1, 1, 1, 1},
    // Picks the CPUs, where there are more than the test needs.
    {0, 1, 2, 3, 4, 5, 6, 7},
};

struct Setting {
  unsigned knobs[kKnobs] = {};
  unsigned deal = 0;  ///< Seeds the order in which threads are dealt to the cores.
  double score = 0;

  unsigned operator[](Knob knob) const { return knobs[knob]; }
};

class Tuner {
 public:
  explicit Tuner(std::uint64_t seed) : random_(seed) {}

  const Setting& next() {
    Setting* best = pool_;
    Setting* worst = pool_;
    for (Setting& setting : pool_) {
      if (setting.score > best->score) best = &setting;
      if (setting.score <= worst->score) worst = &setting;
    }
    exploring_ = best->score == 0 || exploringSeconds_ < kExploringShare * seconds_;
    current_ = exploring_ ? worst : best;
    if (!exploring_) return *current_;

    const bool afresh = best->score == 0 || random_.below(2) == 0;
    *current_ = random_.below(2) == 0 ? *best : pool_[random_.below(kPoolSize)];
    if (afresh || random_.below(2) == 0) current_->deal = random_.below(~0U);
    if (afresh || current_->score == 0) {
      for (unsigned knob = 0; knob < kKnobs; ++knob) turn(knob);
    } else {
      turn(random_.below(kKnobs));
      turn(random_.below(kKnobs));
    }
    return *current_;
  }

  /// The result of the batch that ran with the last setting.
  void record(double reward, double seconds) {
    seconds_ += seconds;
    if (exploring_) exploringSeconds_ += seconds;
    // Counts grow with time and so rewards shrink; this keeps old and new scores comparable.
    const double score = reward / (seconds + 1e-9) * seconds_;
    current_->score = exploring_ ? score : (current_->score + score) / 2;
  }

 private:
  static constexpr unsigned kPoolSize = 16;
  static constexpr double kExploringShare = 0.3;

  void turn(unsigned knob) { current_->knobs[knob] = kKnobValues[knob][random_.below(8)]; }

  Random random_;
  Setting pool_[kPoolSize];
  Setting* current_ = pool_;
  bool exploring_ = true;
  double seconds_ = 0;
  double exploringSeconds_ = 0;
};

}  // namespace jmm::harness
