// Compares one pair of variants, as Comparison and Measure do. A text's characters lie 64 apart.
#define STRIDE 64
#define WORDS 4
#define SAME 1000000L

typedef struct {
  global const ushort *characters;
  int length;
  ulong letters;
} Text;

#define AT(text, index) ((text).characters[(index) * STRIDE])

#ifdef LEVENSHTEIN
// Myers's algorithm, which keeps 64 cells of a column as two words of differences. Longer texts take several passes,
// with the differences along the last row of one pass as the input of the next.
static int edits(Text one, Text other) {
  ulong rises[WORDS] = {~0UL, ~0UL, ~0UL, ~0UL};
  ulong falls[WORDS] = {0, 0, 0, 0};
  const ushort16 bitOfPlane = (ushort16)(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768);
  for (int first = 0; first < one.length; first += 64) {
    const int rows = min(64, one.length - first);
    // A word for each bit of the characters stands in for a table of 65,536 words.
    ulong16 planes = 0;
    for (int row = 0; row < rows; row++) {
      planes |= as_ulong16(convert_long16((bitOfPlane & AT(one, first + row)) != (ushort16)0)) & (1UL << row);
    }
    ulong up = ~0UL, down = 0;
    for (int word = 0; word * 64 < other.length; word++) {
      ulong risesBelow = 0, fallsBelow = 0;
      for (int bit = 0; bit < min(64, other.length - word * 64); bit++) {
        const ulong16 agree =
            planes ^ as_ulong16(convert_long16((bitOfPlane & AT(other, word * 64 + bit)) == (ushort16)0));
        const ulong8 eight = agree.lo & agree.hi;
        const ulong4 four = eight.lo & eight.hi;
        const ulong2 two = four.lo & four.hi;
        const ulong rose = rises[word] >> bit & 1, fell = falls[word] >> bit & 1;
        const ulong vertical = (two.x & two.y) | down;
        const ulong equal = (two.x & two.y) | fell;
        const ulong horizontal = (((equal & up) + up) ^ up) | equal;
        ulong rising = down | ~(horizontal | up);
        ulong falling = up & horizontal;
        risesBelow |= (rising >> (rows - 1) & 1) << bit;
        fallsBelow |= (falling >> (rows - 1) & 1) << bit;
        rising = rising << 1 | rose;
        falling = falling << 1 | fell;
        up = falling | ~(vertical | rising);
        down = rising & vertical;
      }
      rises[word] = risesBelow;
      falls[word] = fallsBelow;
    }
  }
  int distance = one.length;
  for (int word = 0; word * 64 < other.length; word++) {
    distance += (int)popcount(rises[word]) - (int)popcount(falls[word]);
  }
  return distance;
}

static long similarity(Text one, Text other, long least) {
  const int length = max(one.length, other.length);
  const int fewest = max(
      (int)abs(one.length - other.length),
      (int)max(popcount(one.letters & ~other.letters), popcount(other.letters & ~one.letters)));
  return fewest * SAME > length * (SAME - least) ? 0 : (length - edits(one, other)) * (int)SAME / length;
}
#else
// The library's arithmetic, step by step, since its last bit decides a rounding.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF
#define HAS(set, index) ((set)[(index) / 64] >> ((index) % 64) & 1)
#define ADD(set, index) ((set)[(index) / 64] |= 1UL << ((index) % 64))

static long similarity(Text one, Text other, long least) {
  const Text longer = one.length > other.length ? one : other;
  const Text shorter = one.length > other.length ? other : one;
  const int range = max(longer.length / 2 - 1, 0);
  ulong inShorter[WORDS] = {0, 0, 0, 0};
  ulong inLonger[WORDS] = {0, 0, 0, 0};
  int matches = 0;
  for (int i = 0; i < shorter.length; i++) {
    const ushort wanted = AT(shorter, i);
    const int end = longer.letters >> (wanted % 64) & 1 ? min(i + range + 1, longer.length) : 0;
    for (int j = max(i - range, 0); j < end; j++) {
      if (AT(longer, j) == wanted && !HAS(inLonger, j)) {
        ADD(inShorter, i);
        ADD(inLonger, j);
        matches++;
        break;
      }
    }
  }
  if (matches == 0) {
    return 0;
  }
  int misplaced = 0;
  for (int i = 0, j = 0; i < shorter.length; i++) {
    if (HAS(inShorter, i)) {
      while (!HAS(inLonger, j)) {
        j++;
      }
      misplaced += AT(shorter, i) != AT(longer, j++);
    }
  }
  int prefix = 0;
  while (prefix < min(4, shorter.length) && AT(one, prefix) == AT(other, prefix)) {
    prefix++;
  }
  const double m = matches;
  const double jaro = (m / one.length + m / other.length + (m - misplaced / 2.0) / m) / 3;
  return (long)round(SAME * (jaro < 0.7 ? jaro : jaro + 0.1 * prefix * (1 - jaro)));
}
#endif

#define TEXT(at) ((Text){characters + starts[at], kept[at], letters[at]})

static bool areEqual(Text one, Text other) {
  bool equal = one.length == other.length;
  for (int i = 0; equal && i < one.length; i++) {
    equal = AT(one, i) == AT(other, i);
  }
  return equal;
}

kernel void pairs(
    global const int *settings, global const int *weights, global const int *variants, global const int *shapes,
    global const int *kept, global const int *whole, global const ulong *letters, global const int *starts,
    global const ushort *characters, global int *similarities) {
  const int rows = settings[0], places = settings[1], fields = settings[2], threshold = settings[3];
  const bool ignoresNumbers = settings[4];
  const uint item = get_global_id(0), window = settings[5];
  const int place = item / STRIDE / window * STRIDE + item % STRIDE;
  const int next = place + item / STRIDE % window + 1;
  if (place >= places || next >= rows) {
    return;
  }
  const int lower = variants[place] < variants[next] ? place : next;
  const int higher = place + next - lower;

  long weight = 0;
  for (int field = 0; field < fields; field++) {
    const int one = field * rows + lower, other = field * rows + higher;
    if (ignoresNumbers && shapes[lower] == shapes[higher] && !areEqual(TEXT(one), TEXT(other))) {
      return;
    }
    weight += whole[one] > 0 || whole[other] > 0 ? weights[field] : 0;
  }
  long spare = weight * (SAME - threshold);
  for (int field = 0; field < fields && spare >= 0; field++) {
    const int one = field * rows + lower, other = field * rows + higher;
    long alike = 0;
    if (whole[one] > 0 && whole[other] > 0) {
      alike = similarity(TEXT(one), TEXT(other), SAME - spare / weights[field]);
      if (whole[one] > kept[one] || whole[other] > kept[other]) {
        alike = min(alike, SAME * min(whole[one], whole[other]) / max(whole[one], whole[other]));
      }
    }
    spare -= whole[one] > 0 || whole[other] > 0 ? weights[field] * (SAME - alike) : 0;
  }
  if (spare >= 0) {
    similarities[item] = threshold + spare / weight + 1;
  }
}
