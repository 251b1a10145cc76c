// Viterbi's backward pass for one outside source, as in Trails. All odds are above zero.

// An id above zero is the source's own entry plus one, and one below zero is an inside trail. Zero is none.
typedef struct {
  long odds;
  int id;
} Trail;

#define NONE ((Trail){0, 0})
#define KTH(k) (startOfKth[k] + item)
#define OWN(id) ((id) == 0 ? NONE : (Trail){odds[KTH((id) - 1)], (id)})
#define REACHES(from, to) (reach[(from) * words + (to) / 64] >> ((to) % 64) & 1)
#define AFTER(list, time) after(insideStarts[list], insideStarts[(list) + 1], time, insideTimes, insideOdds, insideIds)

static Trail better(Trail one, Trail other) {
  return other.odds > one.odds ? other : one;
}

// A list's trails get earlier and better, so the best one after a time is the last one after it.
static Trail after(int from, int to, long time, global const long *times, global const long *odds, global const int *ids) {
  int later = from;
  while (later < to) {
    const int middle = later + (to - later) / 2;
    if (times[middle] > time) {
      later = middle + 1;
    } else {
      to = middle;
    }
  }
  return later == from ? NONE : (Trail){odds[later - 1], -1 - ids[later - 1]};
}

kernel void trails(
    global const int *settings, global const int *zoneOfNode, global const long *moveFromNode, global const ulong *reach,
    global const int *insideStarts, global const long *insideTimes, global const long *insideOdds,
    global const int *insideIds, global const int *lengths, global const int *zoneCounts, global const int *startOfKth,
    global const long *times, global const long *gains, global const int *steps, global const int *stepCounts,
    global const int *stepSlots, global const int *zoneSlots, global const int *zoneOfSlot, global long *scratch,
    global long *path, global int *joins) {
  const int entries = settings[0], nodes = settings[1], words = settings[2], entryZone = settings[3];
  const int item = get_global_id(0);
  global long *odds = scratch;
  global int *nexts = (global int *)(scratch + entries);
  global int *bestOfStep = nexts + entries;
  global int *bestOfZone = bestOfStep + entries;

  for (int first = 0, end; first < lengths[item]; first = end) {
    end = first + stepCounts[KTH(first)];
    for (int k = first; k < end; k++) {
      const int at = KTH(k), step = steps[at], here = zoneOfNode[step];
      const Trail stay = better(OWN(bestOfStep[KTH(stepSlots[at])]), AFTER(step, times[at]));
      Trail move = NONE;
      for (int slot = 0; slot < zoneCounts[item]; slot++) {
        const int zone = zoneOfSlot[KTH(slot)];
        if (zone != here && REACHES(here, zone)) {
          move = better(move, OWN(bestOfZone[KTH(slot)]));
        }
      }
      for (int word = 0; word < words; word++) {
        for (ulong left = reach[here * words + word]; left != 0; left &= left - 1) {
          move = better(move, AFTER(nodes + 64 * word + 63 - (int)clz(left & -left), times[at]));
        }
      }
      const long moving = move.id == 0 ? 0 : move.odds + moveFromNode[step];
      odds[at] = gains[at] + max(stay.odds, moving);
      nexts[at] = moving > stay.odds ? move.id : stay.id;
    }
    // Only now, or one observation could be two steps.
    for (int k = first; k < end; k++) {
      const int at = KTH(k);
      const Trail started = {odds[at], k + 1};
      bestOfStep[KTH(stepSlots[at])] = better(OWN(bestOfStep[KTH(stepSlots[at])]), started).id;
      bestOfZone[KTH(zoneSlots[at])] = better(OWN(bestOfZone[KTH(zoneSlots[at])]), started).id;
    }
  }

  Trail best = NONE;
  for (int slot = 0; slot < zoneCounts[item]; slot++) {
    if (REACHES(entryZone, zoneOfSlot[KTH(slot)])) {
      best = better(best, OWN(bestOfZone[KTH(slot)]));
    }
  }
  int id = best.id;
  for (; id > 0; id = nexts[KTH(id - 1)]) {
    path[KTH(id - 1)] = odds[KTH(id - 1)];
  }
  joins[item] = -id;
}
