// A work group compares 64 rows with 64 others. Each lane has one row, and gives a word with a bit for each other.
// Codes lie field by field, so the lanes read adjacent numbers, and the others' are read once into local memory.
#define TILE 64
#define FIELDS_AT_ONCE 32
#define ABSENT (-1)
#define NO_CODE INT_MAX

kernel void neighbours(
    global const int *tiles, global const long *settings, global const int *leastShared, global const int *codes,
    global const int *valueCounts, global const int *oldest, global const long *firstTimes,
    global const long *lastTimes, global ulong *words) {
  local int16 otherCodes[FIELDS_AT_ONCE * 4];
  local int otherCounts[TILE];
  local long otherTimes[TILE];

  const size_t rows = settings[0];
  const int fields = settings[1];
  const long gap = settings[2];
  const int lane = get_local_id(0);
  const int3 tile = vload3(get_group_id(0), tiles);
  const int firstOther = tile.y;
  const int row = min(tile.x + lane, tile.z - 1);
  const int other = min(firstOther + lane, tile.z - 1);

  otherCounts[lane] = valueCounts[other];
  otherTimes[lane] = lastTimes[other];
  int16 shared[4] = {(int16)0, (int16)0, (int16)0, (int16)0};
  for (int first = 0; first < fields; first += FIELDS_AT_ONCE) {
    const int count = min(FIELDS_AT_ONCE, fields - first);
    for (int field = 0; field < count; field++) {
      ((local int *)otherCodes)[field * TILE + lane] = codes[(first + field) * rows + other];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int16 a = 0, b = 0, c = 0, d = 0;
    for (int field = 0; field < count; field++) {
      const int code = codes[(first + field) * rows + row];
      const int16 mine = code == ABSENT ? NO_CODE : code;
      local const int16 *theirs = otherCodes + 4 * field;
      // A comparison of vectors gives -1 where it holds.
      a -= theirs[0] == mine;
      b -= theirs[1] == mine;
      c -= theirs[2] == mine;
      d -= theirs[3] == mine;
    }
    shared[0] += a;
    shared[1] += b;
    shared[2] += c;
    shared[3] += d;
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  global const int *least = leastShared + valueCounts[row];
  const long time = firstTimes[row];
  ulong word = 0;
  for (int j = 0; j < TILE; j++) {
    word |= (ulong)((((int *)shared)[j] >= least[otherCounts[j]]) & (time - otherTimes[j] < gap)) << j;
  }
  const int from = oldest[row] - firstOther;
  const int to = row - firstOther;
  word &= from <= 0 ? ~0UL : from < TILE ? ~0UL << from : 0;
  word &= to < TILE - 1 ? (2UL << to) - 1 : ~0UL;
  words[get_global_id(0)] = tile.x + lane < tile.z ? word : 0;
}
