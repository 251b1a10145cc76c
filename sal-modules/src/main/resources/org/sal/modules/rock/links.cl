// A work group counts the common bits of 64 rows with 64 others, 16 words at a time from local memory. Each lane has one
// of the others, so the lanes write adjacent counts.
#define TILE 64
#define WORDS 16

// Counting bits costs several times as much as logic does, so the words are first added bit by bit (Harley and Seal).
#define ADD(carry, sum, x, y, z) { const ulong8 p = x, q = y, r = z; carry = (p & q) | ((p ^ q) & r); sum = p ^ q ^ r; }
#define COMMON(word) (rows[(word) * (TILE / 8) + eighth] & others[(word) * TILE + lane])

// Unlike popcount, it leaves the bytes apart, so that five words need only one sum across them.
static ulong8 bitsOfBytes(ulong8 x) {
  x -= x >> 1 & 0x5555555555555555UL;
  x = (x & 0x3333333333333333UL) + (x >> 2 & 0x3333333333333333UL);
  return (x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FUL;
}

kernel void links(global const int *tiles, global const ulong *matrices, global ushort *counts) {
  local ulong8 rows[WORDS * TILE / 8];
  local ulong others[WORDS * TILE];

  global const int *tile = tiles + 5 * get_group_id(0);
  global const ulong *matrix = matrices + tile[0];
  const int size = tile[1], firstRow = tile[2], firstOther = tile[3];
  const int width = (size + 63) / 64;
  const int lane = get_local_id(0);

  ushort8 sums[TILE / 8];
  for (int eighth = 0; eighth < TILE / 8; eighth++) {
    sums[eighth] = 0;
  }
  for (int first = 0; first < width; first += WORDS) {
    // Sixteen lanes read one row's adjacent words.
    const int word = lane % WORDS;
    const int at = min(first + word, width - 1);
    const ulong exists = first + word < width ? ~0UL : 0;
    for (int i = lane / WORDS; i < TILE; i += TILE / WORDS) {
      ((local ulong *)rows)[word * TILE + i] = matrix[min(firstRow + i, size - 1) * width + at];
      others[word * TILE + i] = matrix[min(firstOther + i, size - 1) * width + at] & exists;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int eighth = 0; eighth < TILE / 8; eighth++) {
      ulong8 ones, twos, fours, eights, twosA, twosB, foursA, foursB;
      ADD(twos, ones, COMMON(0), COMMON(1), COMMON(2))
      ADD(twosA, ones, ones, COMMON(3), COMMON(4))
      ADD(twosB, ones, ones, COMMON(5), COMMON(6))
      ADD(fours, twos, twos, twosA, twosB)
      ADD(twosA, ones, ones, COMMON(7), COMMON(8))
      ADD(twosB, ones, ones, COMMON(9), COMMON(10))
      ADD(foursA, twos, twos, twosA, twosB)
      ADD(twosA, ones, ones, COMMON(11), COMMON(12))
      ADD(twosB, ones, ones, COMMON(13), COMMON(14))
      ADD(foursB, twos, twos, twosA, twosB)
      ADD(eights, fours, fours, foursA, foursB)
      ulong8 total = bitsOfBytes(COMMON(15)) + bitsOfBytes(ones) + 2 * bitsOfBytes(twos) + 4 * bitsOfBytes(fours)
          + 8 * bitsOfBytes(eights);
      total = (total & 0x00FF00FF00FF00FFUL) + (total >> 8 & 0x00FF00FF00FF00FFUL);
      total += total >> 32;
      sums[eighth] += convert_ushort8(total + (total >> 16));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  const int other = firstOther + lane;
  for (int row = firstRow; row < min(firstRow + TILE, size); row++) {
    if (other < row) {
      counts[tile[4] + row * (row - 1) / 2 + other] = ((ushort *)sums)[row - firstRow];
    }
  }
}
