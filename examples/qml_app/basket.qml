import QtQuick
import QtQuick.Controls

ApplicationWindow {
    width: 300
    height: 320
    visible: true
    title: "Basket"

    Column {
        padding: 10
        spacing: 10

        TextField { id: product; objectName: "product"; width: 280 }
        Slider { id: amount; from: 1; to: 50; stepSize: 1; width: 280 }
        Rectangle {
            objectName: "add"
            width: 80
            height: 30
            color: product.text === "" ? "gray" : "green"
            Text { anchors.centerIn: parent; color: "white"; text: "Add" }
            MouseArea {
                anchors.fill: parent
                onClicked: {
                    basket.model.append({ line: amount.value + " " + product.text })
                    product.clear()
                }
            }
        }
        ListView {
            id: basket
            objectName: "basket"
            width: 280
            height: 150
            clip: true
            model: ListModel {}
            highlight: Rectangle { color: "lightblue" }
            delegate: Item {
                width: basket.width
                height: 24
                Text { text: line }
                MouseArea { anchors.fill: parent; onClicked: basket.currentIndex = index }
            }
        }
    }
}
