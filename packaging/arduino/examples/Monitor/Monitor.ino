#include <bregman.h>

#include "watch.h"

void setup() { Serial.begin(115200); }

void loop()
{
    Serial.println(watch_machine());
    delay(5000);
}
