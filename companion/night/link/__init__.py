"""The link between boxes, over MQTT. Only connection.py needs paho-mqtt."""
