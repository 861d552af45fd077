const float THRESHOLD = 0.5;
void cut(float alpha) { if (alpha + fwidth(alpha) < THRESHOLD) discard; }
