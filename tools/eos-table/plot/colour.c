/* The maps are paths through Björn Ottosson's Oklab space, in which equal steps look equal. */
#include "plot/colour.h"

#include <math.h>

static double encode(double light) {
    light = fmin(fmax(light, 0), 1);
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static colour from_oklab(double lightness, double chroma, double hue_degrees) {
    const double hue = hue_degrees * M_PI / 180, a = chroma * cos(hue), b = chroma * sin(hue);
    const double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return (colour){encode(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                    encode(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                    encode(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

colour colour_sequential(double t) {
    /* The chroma dips where sRGB has little room, in the blue-greens. */
    const double dip = sin(M_PI * pow(t, 0.85));
    return from_oklab(0.27 + 0.66 * t, 0.125 + 0.035 * t - 0.048 * dip * dip, 305 - 203 * t);
}

colour colour_diverging(double t) {
    return from_oklab(0.97 - 0.6 * fabs(t), 0.15 * sin(0.65 * M_PI * fabs(t)), t < 0 ? 258 : 27);
}
