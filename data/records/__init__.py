"""Field records from draft to decision, and the consent of those who send them."""
